@import dev.sagan.access.Accounts
@import dev.sagan.web.signin.InvitationPage
@import dev.sagan.web.signin.InvitationPage.Standing
@param InvitationPage page
@param String refusal = null
@param String name = ""
@template.layout.bare(title = "You are invited", content = @`
  <p>${page.inviter()} invites ${page.invitation().email()}, as a ${page.invitation().role().code()}, to:</p>
  <p><b>${page.view().title()}</b><small>${page.view().label()}</small></p>
  @if(page.standing() == Standing.SOMEBODY_ELSE)
    <p class="muted">You are signed in as somebody else. The link is still unused: hand it on, or open it in a private window.</p>
  @else
    <form class="form" method="post">
      @template.part.refusal(refusal)
      <input type="hidden" name="_csrf" value="${page.csrfToken()}">
      <input hidden readonly autocomplete="username" value="${page.invitation().email()}">
      @if(page.standing() == Standing.NEWCOMER)
        @template.part.input(label = "Your name", name = "name", value = name, required = true, autocomplete = "name")
        @template.part.input(label = "Choose a password", name = "password", type = "password", required = true,
            autocomplete = "new-password", hint = "At least " + Accounts.SHORTEST_PASSWORD + " characters.")
      @elseif(page.standing() == Standing.HAS_ACCOUNT)
        @template.part.input(label = "Your password", name = "password", type = "password", required = true, autocomplete = "current-password")
      @endif
      <button class="btn solid">Accept</button>
    </form>
    @if(page.provider() != null && page.standing() != Standing.SIGNED_IN)
      <a class="btn" href="/api/auth/google/start?next=${page.view().href()}">Continue with ${page.provider()}</a>
    @endif
  @endif
`)
