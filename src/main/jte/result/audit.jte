@import dev.sagan.results.RunAudit
@param RunAudit audit
!{var flags = audit.flags();}
<div class="caution" id="audit">
  <p class="muted">${audit.headline()}</p>
  @if(!flags.isEmpty())<div class="caution">@template.part.cautions("Not all went as planned", flags)</div>@endif
</div>
