@import dev.sagan.inbox.InboxItem
@import dev.sagan.platform.Texts
@import dev.sagan.web.overview.InboxPage
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.PlanPrice
@import dev.sagan.web.page.State
@import dev.sagan.web.result.ResultTitle
@import dev.sagan.workflow.OwnerMove
@param Frame frame
@param InboxItem item
!{var experiment = item.experiment(); var state = State.of(item.ask()); var blocker = experiment.progress().blocker();}
<li id="item-${experiment.number()}">
  <p class="why">@template.part.state(state)<small class="indented">@template.part.time(item.since())</small></p>
  <div>
    <h3><a href="${item.href()}">${ResultTitle.of(item.title()).claim()}</a> <span class="id">#${experiment.number()}</span></h3>
    @if(blocker == null)
      <p>${item.context()}</p>
    @else
      <p class="labelled"><b>Cause</b><span>${Texts.cut(blocker.cause(), 400)}</span></p>
      <p class="labelled"><b>Fix</b><span>${blocker.fix()}</span></p>
    @endif
  </div>
  <p class="stake">
    @if(item.seal() != null)
      !{var price = new PlanPrice(item.seal().plan());}
      <b class="num">${price.estimate()}</b><small>${price.ceiling()}</small>
    @elseif(item.result() != null && item.result().text().confidence() != null)
      <b>${item.result().text().confidence()}</b><small>confidence</small>
    @endif
  </p>
  @if(item.ask() == InboxItem.Ask.RAISE_LIMIT)
    <a class="btn turn" href="${experiment.href()}/budget" data-sheet>${InboxPage.action(item)}</a>
  @elseif(OwnerMove.RETRY.isOpenTo(experiment))
    @template.experiment.moveButton(frame = frame, experiment = experiment, move = OwnerMove.RETRY, look = "turn", next = "/")
  @elseif(OwnerMove.RESUME.isOpenTo(experiment))
    @template.experiment.moveButton(frame = frame, experiment = experiment, move = OwnerMove.RESUME, next = "/")
  @else
    <a class="btn ${state.tone().code()}" href="${InboxPage.settledAt(item)}" data-sheet>${InboxPage.action(item)}</a>
  @endif
</li>
