@import io.syncdiff.model.Side
@param HtmlPage page
<section id="record">
<h2>Sign-off record</h2>
<dl class="panel facts">
<dt>Verdict</dt>
<dd><span class="pill ${page.result.verdict().label()}">${page.result.verdict().label()}</span> ${page.overview.headline()}</dd>
<dt>Compared</dt>
<dd>${page.scope()}</dd>
<dt>Source</dt>
<dd>@template.lines(page.serverLines(Side.SOURCE), "Not reached")</dd>
<dt>Target</dt>
<dd>@template.lines(page.serverLines(Side.TARGET), "Not reached")</dd>
<dt>Reads began</dt>
<dd>${HtmlPage.time(page.result.began())}${page.result.resumed() ? ", in a run that was broken off and resumed" : ""}</dd>
<dt>Reads ended</dt>
<dd>${HtmlPage.time(page.result.ended())}, after ${Words.duration(page.overview.elapsed())}</dd>
<dt>Source written meanwhile</dt>
<dd>@template.lines(page.tableNames(table -> table.coverage().sourceWritten()), "The catalog shows no write")</dd>
<dt>Target written meanwhile</dt>
<dd>@template.lines(page.tableNames(table -> table.coverage().targetWritten()), "The catalog shows no write")</dd>
<dt>Digest</dt>
<dd>@template.lines(page.digests(), "None")</dd>
<dt>Excluded</dt>
<dd>@template.lines(page.exclusions(), "Nothing in the selected tables")</dd>
<dt>Unchecked</dt>
<dd>@template.lines(page.unchecked(), "Nothing")</dd>
<dt>Accepted</dt>
<dd>@template.lines(page.findingLines("accepted"), "Nothing")</dd>
@if(!page.result.notes().isEmpty())
<dt>Notes</dt>
<dd>@template.lines(page.result.notes(), "")</dd>
@endif
@if(page.result.fixFolder() != null)
<dt>Repairs</dt>
<dd><code>${HtmlPage.text(page.result.fixFolder())}</code></dd>
@endif
<dt>Row values</dt>
<dd>${page.redacted ? "Redacted from this page" : "Keys and sample values of differing rows are shown on this page"}</dd>
</dl>
</section>
