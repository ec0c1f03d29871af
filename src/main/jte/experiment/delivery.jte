@import dev.sagan.web.experiment.ExperimentPage
@import dev.sagan.web.page.Frame
@import dev.sagan.workflow.OwnerMove
@param Frame frame
@param ExperimentPage page
@for(var delivery : page.deliveries())@template.delivery.offers(frame, delivery)@endfor
@if(!page.deliveries().isEmpty())
  !{var latest = page.deliveries().getFirst();}
  @if(!page.launchesJobs())@template.delivery.report(latest)@endif
  @template.delivery.changes(delivery = latest)
  @if(!page.launchesJobs() && page.may(OwnerMove.PROMOTE))
    <form class="form" id="send-back" method="post" action="${latest.href()}/send-back">
      @template.part.csrf(frame)
      @template.part.textArea(label = "What should change", name = "request", value = "", rows = 3, required = true)
      <div class="buttons"><button class="btn">Send back</button></div>
    </form>
  @endif
@endif
