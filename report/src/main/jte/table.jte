@import io.syncdiff.model.Cause
@import io.syncdiff.model.Diagnosis
@import io.syncdiff.model.Method
@import io.syncdiff.model.TableResult
@import java.util.List
@param TableResult table
@param List<KeyMap.Stretch> stretches
!{Diagnosis diagnosis = table.diagnosis();}
!{Method method = table.method();}
!{List<String> exclusions = Overview.exclusions(table);}
<div class="detail">
<dl class="facts">
@if(!diagnosis.causes().isEmpty() || diagnosis.unexplained() > 0)
<dt>Causes</dt>
<dd><ul class="lines">
@for(Cause cause : diagnosis.causes())
<li><b>${Words.count(cause.rows(), "row")}</b> ${cause.description()}@if(!cause.column().isEmpty()) (<code>${HtmlPage.text(cause.column())}</code>)@endif</li>
@endfor
@if(diagnosis.unexplained() > 0)
<li><b>${Words.count(diagnosis.unexplained(), "row")}</b> No known pattern</li>
@endif
</ul></dd>
@endif
@if(!diagnosis.changesByColumn().isEmpty())
<dt>Changed columns</dt>
<dd class="chips">
@for(var change : diagnosis.changesByColumn().entrySet())
<span><code>${HtmlPage.text(change.getKey())}</code> ${Words.number(change.getValue())}</span>
@endfor
</dd>
@endif
@if(!stretches.isEmpty())
<dt>Where</dt>
<dd>@template.lines(stretches.stream().map(KeyMap.Stretch::description).toList(), "")</dd>
@endif
@if(!table.findings().isEmpty())
<dt>Structure</dt>
<dd>@template.lines(table.findings().stream().map(found -> found.message() + " (" + Overview.grade(found) + ")").toList(), "")</dd>
@endif
@if(!table.coverage().gaps().isEmpty())
<dt>Not verified</dt>
<dd>@template.lines(table.coverage().gaps(), "")</dd>
@endif
@if(!exclusions.isEmpty())
<dt>Left out</dt>
<dd>@template.lines(exclusions, "")</dd>
@endif
@if(!HtmlPage.repairs(table).isEmpty())
<dt>Repairs</dt>
<dd>@template.lines(HtmlPage.repairs(table), "")</dd>
@endif
<dt>Source</dt>
<dd>${table.sources().isEmpty() ? "none" : HtmlPage.text(Words.few(table.sources(), 4))}</dd>
@if(method != null)
<dt>Method</dt>
<dd>Rows matched by ${method.identity().isEmpty() ? "all their values" : HtmlPage.text(String.join(", ", method.identity()))}; splitter: ${method.splitter()}; digest: ${method.digest()}</dd>
@endif
</dl>
@if(!diagnosis.samples().isEmpty())
@template.samples(diagnosis.samples())
@endif
</div>
