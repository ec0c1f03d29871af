@import dev.sagan.access.Devices
@import dev.sagan.access.Sessions
@import java.util.List
@param List<Sessions.Open> sessions
@param String csrfToken
<section id="sessions">
  <div class="head"><h2>Where you are signed in</h2></div>
  <ul class="rows compact">
    @for(var session : sessions)
      <li>
        <div>
          ${Devices.named(session.userAgent())}
          <small>
            Since @template.part.time(session.createdAt(), "moment")
            @if(session.lastUsedAt() != null)· last used @template.part.time(session.lastUsedAt())@endif
          </small>
        </div>
        @if(session.current())
          <span class="muted nowrap">This browser</span>
        @else
          <form method="post" action="/account/sessions/${session.id().toString()}/end">
            <input type="hidden" name="_csrf" value="${csrfToken}"><button class="btn">End</button>
          </form>
        @endif
      </li>
    @endfor
  </ul>
</section>
