@import dev.sagan.notifications.MailServer
@import dev.sagan.notifications.Medium
@import dev.sagan.notifications.Webhook
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@import dev.sagan.web.settings.ChannelsPage
@import dev.sagan.web.settings.SettingsTab
@import gg.jte.Content
@param Frame frame
@param ChannelsPage page
@param String refusal = null
!{Content outcome = @`
  @template.part.refusal(refusal)
  @if(page.outcome() != null)<p role="status">@template.part.state(State.notice(Icon.OK, page.outcome()))</p>@endif
`;}
@template.settings.frame(frame = frame, tab = SettingsTab.NOTIFICATIONS, content = @`
  <p class="muted">
    Choose <a href="/notifications/preferences">what you are sent</a>, turn on <a href="/install">push for a device</a>,
    or see <a href="/admin/health#deliveries">what was delivered</a>.
  </p>
  <form class="panel form" id="email" method="post" action="/settings/notifications/email#email">
    <h2>E-mail, for you and your guests</h2>
    @if(page.about() == Medium.EMAIL)${outcome}@endif
    @template.part.csrf(frame)
    @template.part.input(label = "SMTP server", name = "host", value = page.mail().host(), required = true, hint = "Such as smtp.fastmail.com.")
    <div class="pair">
      <div class="control">
        <label for="field-security">Encryption</label>
        <select class="field" id="field-security" name="security">
          @for(var security : MailServer.Security.values())
            <option value="${security.name()}" selected="${security == page.mail().security()}">${security.label()}</option>
          @endfor
        </select>
      </div>
      @template.part.input(label = "Port", name = "port", value = page.mail().port(), hint = "If empty: 587 with STARTTLS, 465 with TLS, else 25.")
    </div>
    <div class="pair">
      @template.part.input(label = "User name", name = "username", value = page.mail().username(), hint = "Empty if the server asks for none.")
      @template.part.input(label = "Password", name = "password", type = "password", autocomplete = "new-password",
        hint = page.hasMail() ? "Leave it empty to keep the stored one." : "Stored encrypted, and never shown again.")
    </div>
    @template.part.input(label = "Sender", name = "from", value = page.mail().from(), required = true, hint = "An address that the server lets you send from.")
    <div class="buttons">
      <button class="btn solid" name="test" value="true">Save and send a test</button>
      <button class="btn">Save</button>
      @if(page.hasMail())<button class="btn" formaction="/settings/notifications/email/remove" formnovalidate>Remove</button>@endif
    </div>
  </form>
  <form class="panel form" id="webhook" method="post" action="/settings/notifications/webhook#webhook">
    <h2>Webhook, for you alone</h2>
    @if(page.about() == Medium.WEBHOOK)${outcome}@endif
    @template.part.csrf(frame)
    <div class="control">
      <label for="field-format">Service</label>
      <select class="field" id="field-format" name="format">
        @for(var format : Webhook.Format.values())
          <option value="${format.name()}" selected="${page.webhook() != null && format == page.webhook().format()}">${format.label()}</option>
        @endfor
      </select>
    </div>
    @template.part.input(label = "Address", name = "url", type = "password", autocomplete = "new-password", required = page.webhook() == null,
      hint = page.webhook() == null
        ? "Slack's incoming webhook, or https://ntfy.sh/TOPIC with a topic that nobody can guess. Stored encrypted, and never shown again."
        : "One is stored. Leave this empty to keep it.")
    @template.part.input(label = "Token", name = "token", type = "password", autocomplete = "new-password",
      hint = "Only for a protected ntfy topic. Enter it together with the address.")
    <div class="buttons">
      <button class="btn solid" name="test" value="true">Save and send a test</button>
      <button class="btn">Save</button>
      @if(page.webhook() != null)<button class="btn" formaction="/settings/notifications/webhook/remove">Remove</button>@endif
    </div>
  </form>
`)
