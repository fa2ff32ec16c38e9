@import io.syncdiff.model.Counts
@import io.syncdiff.model.Finding
@import io.syncdiff.model.Side
@import io.syncdiff.model.Verdict
@import java.util.List
@param HtmlPage page
!{Counts counts = page.result.counts();}
!{List<String> gaps = page.overview.gaps();}
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${page.contentPolicy()}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${page.overview.title()} · syncdiff</title>
<style>$unsafe{page.style}</style>
</head>
<body>
<header class="${page.result.verdict().label()}">
<div class="wrap">
<nav>
<span class="brand">syncdiff</span>
<span class="route">${HtmlPage.text(page.servers(Side.SOURCE))} → ${HtmlPage.text(page.servers(Side.TARGET))} · ${HtmlPage.time(page.result.ended())}</span>
<a href="#tables">Tables</a>
<a href="#record">Sign-off</a>
<button id="theme" class="scripted" type="button">Light / dark</button>
</nav>
<h1>${page.overview.title()}</h1>
<p class="headline">${page.overview.headline()}</p>
<dl class="figures">
<div><dt>Tables equal</dt><dd>${Words.number(page.overview.tables(table -> !table.skipped() && table.verdict() == Verdict.EQUAL))} <small>of ${Words.number(page.overview.tables(table -> !table.skipped()))}</small></dd></div>
<div><dt>Source rows</dt><dd>${Words.number(counts.sourceRows())}</dd></div>
<div><dt><i class="key missing"></i>Missing</dt><dd>${Words.number(counts.missing())}</dd></div>
<div><dt><i class="key extra"></i>Extra</dt><dd>${Words.number(counts.extra())}</dd></div>
<div><dt><i class="key changed"></i>Changed</dt><dd>${Words.number(counts.changed())}</dd></div>
<div><dt>Structure differences</dt><dd>${Words.number(page.result.findings().filter(Finding::isDifference).count())}</dd></div>
</dl>
</div>
</header>
<main class="wrap">
@if(!gaps.isEmpty())
<section id="gaps">
<h2>Not verified</h2>
<div class="panel warning">@template.lines(gaps, "")</div>
</section>
@endif
@template.causes(page)
@template.tables(page)
@template.findings(page)
@template.record(page)
</main>
<script>$unsafe{page.script}</script>
</body>
</html>
