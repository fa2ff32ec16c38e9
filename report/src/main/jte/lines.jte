@import java.util.List
@param List<String> lines
@param String none
@if(lines.isEmpty())
<span class="quiet">${none}</span>
@else
<ul class="lines" data-page="10">
@for(int i = 0; i < lines.size(); i++)
<li hidden="${i >= 10}">${HtmlPage.text(lines.get(i))}</li>
@endfor
</ul>
@endif
