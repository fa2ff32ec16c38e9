package io.syncdiff.bench;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The contenders' medians on one workload, and what went wrong for any of them. */
record Race(String title, Map<Contender, Sample> medians, Map<Contender, String> notes) {

    /** Runs interleaved rounds, each in another order. A wrong run of syncdiff or the baseline ends the benchmark. */
    static Race run(String title, Job job, Rig rig) throws IOException, InterruptedException {
        ListMultimap<Contender, Sample> samples = ArrayListMultimap.create();
        Map<Contender, String> notes = new EnumMap<>(Contender.class);
        List<Contender> order = new ArrayList<>(rig.settings.contenders);
        // InnoDB keeps a page in the young part of its pool only once it has been read twice.
        for (int i = 0; i < 2; i++) Contender.SCAN.run(rig.job(job.data()));
        for (int round = 1; round <= rig.settings.rounds; round++) {
            for (Contender contender : order) {
                job.clearOutput();
                long bytesBefore = rig.bytesOnWire();
                try {
                    Sample sample = contender.run(job).withWireBytes(rig.bytesOnWire() - bytesBefore);
                    samples.put(contender, sample);
                    contender.remark(job).ifPresent(remark -> notes.put(contender, remark));
                    System.err.printf("%s, round %d, %s: %.2f s%n", title, round, contender.title(), sample.seconds());
                } catch (WrongRun | IOException e) {
                    if (contender != Contender.PT)
                        throw new WrongRun(title + ": " + contender.title() + " " + e.getMessage());
                    notes.put(contender, String.valueOf(e.getMessage()));
                    samples.removeAll(contender);
                }
            }
            order.retainAll(samples.keySet());
            if (round == rig.settings.ptRounds) order.remove(Contender.PT);
            Collections.rotate(order, -1);
        }
        Map<Contender, Sample> medians = new EnumMap<>(Contender.class);
        for (Contender contender : samples.keySet()) medians.put(contender, Sample.median(samples.get(contender)));
        return new Race(title, medians, notes);
    }

    Sample of(Contender contender) {
        return medians.getOrDefault(contender, Sample.UNMEASURED);
    }

    /** How many times as long as syncdiff the contender took; 0 or not finite if either did not run. */
    double ratio(Contender contender) {
        return of(contender).seconds() / of(Contender.SYNCDIFF).seconds();
    }
}
