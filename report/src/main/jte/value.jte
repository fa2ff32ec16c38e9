@param String value
@param String other
@if(value == null)<i class="null">NULL</i>@elseif(value.isEmpty())<i class="null">empty</i>@else@for(Span span : Span.of(value, other))@if(span.changed())<mark>${HtmlPage.text(span.text())}</mark>@else${HtmlPage.text(span.text())}@endif@endfor@endif