@import dev.sagan.web.notification.PreferencesPage
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@param Record frame
@param PreferencesPage page
@template.notification.frame(frame = frame, title = "Notification preferences", path = "/notifications/preferences", content = @`
  <p class="saved" id="saved" role="status" tabindex="-1">@template.part.state(State.notice(Icon.OK, "Saved"))</p>
  <form class="form" method="post" action="/notifications/preferences">
    @template.notification.csrf(frame)
    <p class="muted">
      Everything is shown in the app. Choose what is also sent.
      ${page.mailProblem()}
      @if(frame instanceof Frame)<a href="/settings/notifications">Set up mail and the webhook.</a>@endif
    </p>
    @for(var topic : page.topics())
      <fieldset class="control">
        <legend>${topic.label()}</legend>
        <div class="ticks">
          @for(var which : page.switchesOf(topic))
            <label class="tick">
              <input type="checkbox" name="on" value="${which.code()}" checked="${!page.off().contains(which)}"><span>${which.medium().label()}</span>
            </label>
          @endfor
        </div>
      </fieldset>
    @endfor
    <div class="buttons"><button class="btn solid">Save</button></div>
  </form>
  <section>
    <h2>Devices that get push</h2>
    @if(page.devices().isEmpty())<p class="muted">None yet. <a href="/install">Turn it on here</a>, or open that page on your phone.</p>@endif
    <ul class="rows compact">
      @for(var device : page.devices())
        <li>
          <span>${device.name()}</span>
          <small>@template.part.time(device.createdAt())</small>
          <form class="inline" method="post" action="/notifications/devices/${device.id().toString()}/remove">
            @template.notification.csrf(frame)<button class="btn" aria-label="Remove ${device.name()}">Remove</button>
          </form>
        </li>
      @endfor
    </ul>
  </section>
`)
