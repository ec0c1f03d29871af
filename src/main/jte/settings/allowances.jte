@import dev.sagan.conversations.Allowances
@import dev.sagan.platform.Amounts
@import dev.sagan.web.page.Frame
@import dev.sagan.web.settings.AllowancesPage
@import dev.sagan.web.settings.SettingsTab
@param Frame frame
@param AllowancesPage page
@param String refusal = null
@template.settings.frame(frame = frame, tab = SettingsTab.ALLOWANCES, content = @`
  <p class="muted">
    What each guest's questions to Claude or Codex may cost you in any ${Allowances.DAYS} days, in dollars at list prices.
    The agent gets the record as the guest sees it, and nothing else.
  </p>
  @template.part.refusal(refusal)
  @if(page.allowances().isEmpty())<p>You have no guests yet.</p>@endif
  <ul class="rows compact" id="allowances">
    @for(var allowance : page.allowances())
      <li>
        <p><b>${allowance.name()}</b><small>${Amounts.dollars(allowance.spentUsd())} spent</small></p>
        <form class="buttons" method="post" action="/settings/allowances">
          @template.part.csrf(frame)
          <input type="hidden" name="guest" value="${allowance.userId().toString()}">
          <input class="field allowance" name="usd" inputmode="decimal" required value="${Amounts.typed(allowance.usd())}"
                 aria-label="Allowance of ${allowance.name()}, in dollars">
          <button class="btn">Save</button>
        </form>
      </li>
    @endfor
  </ul>
`)
