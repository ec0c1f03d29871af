@import dev.sagan.inbox.Errand
@import dev.sagan.platform.Texts
@import dev.sagan.web.overview.InboxPage
@import dev.sagan.web.page.State
@param Errand errand
!{var state = State.of(errand.ask());}
<li id="${errand.key()}">
  <p class="why">@template.part.state(state)<small class="indented">@template.part.time(errand.since())</small></p>
  <div>
    <h3><a href="${errand.href()}">${errand.label().title()}</a> <span class="id">${errand.label().marker()}</span></h3>
    @if(errand.fix() == null)
      <p>${Texts.cut(errand.context(), 400)}</p>
    @else
      <p class="labelled"><b>Cause</b><span>${Texts.cut(errand.context(), 400)}</span></p>
      <p class="labelled"><b>Fix</b><span>${errand.fix()}</span></p>
    @endif
  </div>
  <p class="stake"></p>
  <a class="btn ${state.tone().code()}" href="${InboxPage.settledAt(errand)}" data-sheet>${InboxPage.action(errand)}</a>
</li>
