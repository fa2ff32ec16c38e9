package io.syncdiff.core.check;

import io.syncdiff.core.engine.TablePlan;
import io.syncdiff.model.KeyRange;
import io.syncdiff.mysql.Digest;
import io.syncdiff.mysql.Digests;
import io.syncdiff.mysql.Patience;
import io.syncdiff.mysql.Slice;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Both sides' digests of one range. The source's is the sum of its shards'. */
record Sums(Digest source, Digest target) {

    /** The sums for each request, in order, from as few statements as will hold them. */
    static List<Sums> of(List<Request> requests, Patience patience) {
        List<Slice> slices = requests.stream()
                .flatMap(
                        request -> request.plan().relations().stream().map(relation -> relation.slice(request.range())))
                .toList();
        Iterator<Digest> digests = Digests.of(slices, patience).iterator();
        List<Sums> sums = new ArrayList<>();
        for (Request request : requests) {
            Digest target = digests.next();
            Digest source = Digest.EMPTY;
            for (int left = request.plan().sources().size(); left > 0; left--) {
                source = source.plus(digests.next());
            }
            sums.add(new Sums(source, target));
        }
        return sums;
    }

    boolean match() {
        return source.matches(target);
    }

    /** The larger side's rows. */
    long rows() {
        return Math.max(source.rows(), target.rows());
    }

    record Request(TablePlan plan, KeyRange range) {}
}
