@import io.syncdiff.model.Cause
@param Cause cause
!{Cause.Example example = cause.example();}
<div class="example">
@if(example != null)
@if(!cause.column().isEmpty())
<div class="source"><b>source</b><code>@template.value(example.source(), example.target())</code></div>
<div class="target"><b>target</b><code>@template.value(example.target(), example.source())</code></div>
@endif
<div class="quiet"><b>${cause.column().isEmpty() ? "keys" : "row"}</b><code>${HtmlPage.text(example.key())}</code></div>
@endif
</div>
