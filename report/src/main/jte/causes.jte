@import java.util.List
@param HtmlPage page
!{List<CauseGroup> groups = CauseGroup.of(page.result.tables());}
!{long differences = page.result.counts().differences();}
!{long unexplained = page.overview.unexplained();}
@if(!groups.isEmpty())
<section id="causes">
<h2>What went wrong <small>${Words.number(differences - unexplained)} of ${Words.count(differences, "differing row")} explained exactly</small></h2>
<div class="cards" data-page="12">
@for(int i = 0; i < groups.size(); i++)
!{CauseGroup group = groups.get(i);}
<article class="panel cause" hidden="${i >= 12}">
<h3>${group.cause().pattern().title()}@if(!group.cause().detail().isEmpty())<span>: ${group.cause().detail()}</span>@endif</h3>
<p class="quiet"><b class="amount">${group.amount()}</b> in ${HtmlPage.text(Words.few(group.places(), 3))}</p>
@template.example(group.cause())
</article>
@endfor
@if(unexplained > 0)
<article class="panel cause" hidden="${groups.size() >= 12}">
<h3>No known pattern</h3>
<p class="quiet"><b class="amount">${Words.count(unexplained, "row")}</b> in ${HtmlPage.text(Words.few(page.tableNames(table -> table.diagnosis().unexplained() > 0), 3))}</p>
</article>
@endif
</div>
</section>
@endif
