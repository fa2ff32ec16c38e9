@import io.syncdiff.model.Counts
@import io.syncdiff.model.TableResult
@import java.util.List
@param HtmlPage page
!{List<TableResult> tables = page.tables();}
<section id="tables">
<h2>Tables <input class="scripted" type="search" placeholder="Search names, verdicts, causes" aria-label="Search tables"></h2>
<div class="panel scroll">
<div class="row head">
<button type="button" data-sort="0">Table</button>
<button type="button" data-sort="1">Verdict</button>
<span>Where it differs</span>
<button type="button" data-sort="3" class="n">Source</button>
<button type="button" data-sort="4" class="n">Target</button>
<button type="button" data-sort="5" class="n">Missing</button>
<button type="button" data-sort="6" class="n">Extra</button>
<button type="button" data-sort="7" class="n">Changed</button>
</div>
<div data-page="${HtmlPage.PAGE}">
@for(int i = 0; i < tables.size(); i++)
!{TableResult table = tables.get(i);}
!{Counts counts = table.counts();}
!{List<KeyMap.Stretch> stretches = KeyMap.of(table);}
<details hidden="${i >= HtmlPage.PAGE}" open="${i == 0 && counts.differences() > 0}">
<summary class="row"><span class="name">${HtmlPage.text(table.name())}</span><span data-value="${HtmlPage.rank(table)}"><span class="pill ${HtmlPage.status(table)}">${HtmlPage.status(table)}</span></span><span>@template.map(table, stretches)</span>
@for(long number : new long[] {counts.sourceRows(), counts.targetRows(), counts.missing(), counts.extra(), counts.changed()})<span class="${number == 0 ? "n quiet" : "n"}">${Words.number(number)}</span>@endfor
</summary>
@template.table(table, stretches)
</details>
@endfor
</div>
</div>
<p class="legend">Each strip runs from the first key to the last: <i class="key same"></i>equal <i class="key missing"></i>missing <i class="key extra"></i>extra <i class="key changed"></i>changed <i class="key unread"></i>not verified. Paler where under a tenth of the rows differ.</p>
</section>
