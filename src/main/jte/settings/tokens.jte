@import dev.sagan.web.page.Frame
@import dev.sagan.web.settings.SettingsTab
@import dev.sagan.web.settings.TokensPage
@param Frame frame
@param TokensPage page
@param String refusal = null
@template.settings.frame(frame = frame, tab = SettingsTab.TOKENS, content = @`
  <p class="muted">
    A token lets a script, or the command line on another machine, use this server. Set it as <code>SAGAN_API_TOKEN</code>.
  </p>
  @if(page.created() != null)
    <div class="panel" role="status">
      <p><b>Copy the token for ${page.created().token().name()} now.</b> It is not shown again.</p>
      @template.part.copyable("new-token", page.created().plaintext())
    </div>
  @endif
  @if(!page.tokens().isEmpty())
    <table class="table">
      <thead>
        <tr>
          <th scope="col">Token</th>
          <th scope="col">Scope</th>
          <th scope="col">Last used</th>
          <th scope="col"><span class="sr">Revoke</span></th>
        </tr>
      </thead>
      <tbody>
        @for(var token : page.tokens())
          <tr>
            <th scope="row">${token.name()}<small><code>${token.prefix()}…</code></small></th>
            <td data-label="Scope">
              ${token.mayApprove() ? "May approve" : "Cannot approve"}
              @if(token.expiresAt() != null)<small>Until @template.part.time(token.expiresAt(), "moment")</small>@endif
            </td>
            <td data-label="Last used">@if(token.lastUsedAt() == null)Never@else@template.part.time(token.lastUsedAt())@endif</td>
            <td class="num">
              <form method="post" action="/settings/tokens/${token.id().toString()}/revoke">
                @template.part.csrf(frame)<button class="btn" aria-label="Revoke ${token.name()}">Revoke</button>
              </form>
            </td>
          </tr>
        @endfor
      </tbody>
    </table>
  @endif
  <form class="form" method="post" action="/settings/tokens">
    @template.part.refusal(refusal)
    @template.part.csrf(frame)
    @template.part.input(label = "Name of a new token", name = "name", value = page.name(), required = true)
    <label class="tick">
      <input type="checkbox" name="approve" value="true" checked="${page.mayApprove()}">
      <span>May approve plans and change set-up<small>Whoever holds such a token can run any code on this server.</small></span>
    </label>
    <div class="buttons"><button class="btn solid">Create token</button></div>
  </form>
`)
