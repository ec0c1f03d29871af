@import dev.sagan.web.result.ResultPage
@param ResultPage page
@if(page.report() != null && !page.report().findings().isEmpty())@template.part.verdicts(page.report())@endif
@if(page.facts().audit() != null)@template.result.audit(page.facts().audit())@endif
@for(var followUp : page.followUps())
  @if(followUp.report() != null)
    !{var child = followUp.experiment();}
    <p class="caution">
      <a href="${child.href()}">Follow-up #${child.number()}: ${child.title()}</a>
      <small>A separate run, never pooled with this one. ${followUp.standing()}</small>
    </p>
    @template.part.verdicts(followUp.report())
  @endif
@endfor
