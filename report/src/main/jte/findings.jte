@import io.syncdiff.model.Finding
@import java.util.List
@param HtmlPage page
!{List<Finding> findings = page.findings();}
@if(!findings.isEmpty())
<section id="structure">
<h2>Structure <input class="scripted" type="search" placeholder="Search findings" aria-label="Search findings"></h2>
<div class="panel scroll">
<div class="row head">
<button type="button" data-sort="0">Object</button>
<button type="button" data-sort="1">Grade</button>
<button type="button" data-sort="2">Finding</button>
</div>
<div data-page="${HtmlPage.PAGE}">
@for(int i = 0; i < findings.size(); i++)
!{Finding finding = findings.get(i);}
<details hidden="${i >= HtmlPage.PAGE}">
<summary class="row"><span class="name">${HtmlPage.text(finding.object())}</span><span><span class="pill ${Overview.grade(finding)}">${Overview.grade(finding)}</span></span><span>${HtmlPage.text(finding.message())}</span></summary>
<div class="detail">
<p class="quiet">Kind: <code>${finding.kind().label()}</code>@if(finding.remedy() != null) · The remedy is for review; syncdiff never runs it.@endif</p>
@if(finding.remedy() != null)
<pre>${HtmlPage.script(finding.remedy())}</pre>
@endif
</div>
</details>
@endfor
</div>
</div>
</section>
@endif
