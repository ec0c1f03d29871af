@import dev.sagan.access.Accounts
@import dev.sagan.web.guest.GuestAccountPage
@import dev.sagan.web.page.GuestFrame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@param GuestFrame frame
@param GuestAccountPage page
@param String refusal = null
@template.layout.guest(frame = frame, title = "Account", content = @`
  <header class="buttons">
    <div><h1>Account</h1><p class="meta">${page.account().email()}</p></div>
    <form class="push" method="post" action="/logout">
      <input type="hidden" name="_csrf" value="${frame.csrfToken()}"><button class="btn">Sign out</button>
    </form>
  </header>
  <p class="saved" id="saved" role="status" tabindex="-1">@template.part.state(State.notice(Icon.OK, "Saved"))</p>
  <form class="form" method="post" action="/account">
    @template.part.refusal(refusal)
    <input type="hidden" name="_csrf" value="${frame.csrfToken()}">
    @template.part.input(label = "Your name", name = "name", value = page.account().name(), required = true, autocomplete = "name")
    @template.part.input(label = "New password", name = "password", type = "password", autocomplete = "new-password",
        hint = "Leave it empty to change nothing. At least " + Accounts.SHORTEST_PASSWORD + " characters; it signs you out everywhere else.")
    <div class="buttons"><button class="btn solid">Save</button></div>
  </form>
  @template.part.sessions(page.sessions(), frame.csrfToken())
`)
