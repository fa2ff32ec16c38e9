@import io.syncdiff.model.Sample
@import java.util.List
@param List<Sample> samples
<table class="samples">
<thead><tr><th>Sample row</th><th>Column</th><th>Source</th><th>Target</th></tr></thead>
@for(Sample sample : samples)
!{int span = Math.max(1, sample.cells().size());}
<tbody>
@for(int i = 0; i < span; i++)
!{Sample.Cell cell = sample.cells().isEmpty() ? new Sample.Cell("", "", "") : sample.cells().get(i);}
<tr>
@if(i == 0)
<th rowspan="${span}" scope="rowgroup"><i class="key ${sample.kind().label()}"></i>${sample.kind().label()} <code>${HtmlPage.text(sample.key())}</code>@if(!sample.shards().isEmpty())<p class="quiet">${HtmlPage.text(Words.few(sample.shards(), 8))}</p>@endif</th>
@endif
<td class="quiet">${HtmlPage.text(cell.column())}</td>
@if(sample.cells().isEmpty())
<td></td><td></td>
@elseif(sample.kind() == Sample.Kind.CHANGED)
<td class="source"><code>@template.value(cell.source(), cell.target())</code></td>
<td class="target"><code>@template.value(cell.target(), cell.source())</code></td>
@elseif(sample.kind() == Sample.Kind.EXTRA)
@if(i == 0)<td rowspan="${span}" class="absent">no such row</td>@endif
<td><code>@template.value(cell.target(), cell.target())</code></td>
@else
<td><code>@template.value(cell.source(), cell.source())</code></td>
@if(i == 0)<td rowspan="${span}" class="absent">${sample.kind() == Sample.Kind.MISSING ? "no such row" : "not compared"}</td>@endif
@endif
</tr>
@endfor
</tbody>
@endfor
</table>
