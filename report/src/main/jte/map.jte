@import io.syncdiff.model.TableResult
@import io.syncdiff.model.Verdict
@import java.util.List
@param TableResult table
@param List<KeyMap.Stretch> stretches
@if(stretches.isEmpty())
<span class="map ${table.dataVerdict() == Verdict.EQUAL && !table.skipped() ? "same" : "unread"}"></span>
@else
<svg class="map same" viewBox="0 0 ${KeyMap.WIDTH} 1" preserveAspectRatio="none" role="img" aria-label="Where the rows differ">
@for(KeyMap.Stretch stretch : stretches)
<rect class="${stretch.kind()}${stretch.sparse() ? " sparse" : ""}" x="${stretch.x()}" width="${stretch.width()}" height="1"><title>${HtmlPage.text(stretch.description())}</title></rect>
@endfor
</svg>
@endif
