@import dev.sagan.deliveries.Delivery
@import dev.sagan.platform.Texts
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@param Frame frame
@param Delivery delivery
!{var branch = delivery.branch(); var id = delivery.id().toString();}
@if(delivery.pushFailed())
  <form class="panel form turn" id="push-${id}" method="post" action="${delivery.href()}/push">
    @template.part.csrf(frame)
    <h2>@template.part.state(State.yourTurn(Icon.BLOCK, "The push to " + delivery.push().remote() + " failed"))</h2>
    <p class="lines">${delivery.push().error()}</p>
    <div class="buttons">
      <button class="btn primary">Push again</button>
      <button class="btn" formaction="${delivery.href()}/give-up-push">Give up</button>
    </div>
  </form>
@endif
@if(delivery.offersMerge())
  <form class="panel form turn" id="merge-${id}" method="post" action="${delivery.href()}/merge">
    @template.part.csrf(frame)
    <input type="hidden" name="commit" value="${branch.commit()}">
    <h2>@template.part.state(State.yourTurn(Icon.TURN, "Your turn: merge or decline"))</h2>
    <p>
      Commit <code>${Texts.shortHash(branch.commit())}</code> of <code>${branch.name()}</code>
      <a href="${delivery.href()}#changes">changes ${Texts.count(branch.changedFiles().size(), "file")}</a>.
      Your uncommitted changes are kept, and the merge is not pushed.
    </p>
    @if(branch.warning().isPresent())<p>@template.part.state(State.notice(Icon.WARN, branch.warning().get()))</p>@endif
    <div class="control">
      <label for="into-${id}">Into branch</label>
      <input class="field" id="into-${id}" name="into" value="${delivery.merge().into()}" required autocapitalize="none">
    </div>
    <div class="buttons">
      <button class="btn primary">Merge</button>
      <button class="btn" formaction="${delivery.href()}/decline" formnovalidate>Decline</button>
    </div>
  </form>
@endif
