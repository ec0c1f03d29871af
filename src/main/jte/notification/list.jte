@import dev.sagan.platform.Texts
@import dev.sagan.web.notification.NotificationsPage
@param Record frame
@param NotificationsPage page
@template.notification.frame(frame = frame, title = "Notifications", path = "/notifications", live = page.rows().live(), content = @`
  @if(page.rows().items().isEmpty())
    <div class="empty" id="empty">
      <h2>Nothing yet</h2>
      <p>Mentions, replies and whatever needs you appear here. <a href="/install">Turn on push</a> to hear of them at once.</p>
    </div>
  @elseif(page.rows().items().stream().anyMatch(row -> row.readAt() == null))
    <form class="buttons" id="read-all" method="post" action="/notifications/read">
      @template.notification.csrf(frame)<button class="btn push">Mark all as read</button>
    </form>
  @endif
  <ul class="rows" id="notifications">
    @for(var row : page.rows().items())
      <li id="notification-${row.id().toString()}">
        <div>
          <p><a href="/notifications/${row.id().toString()}">@if(row.readAt() == null)<b>${row.title()}</b>@else${row.title()}@endif</a></p>
          @if(row.body() != null)<p class="muted">${Texts.cut(row.body(), 240)}</p>@endif
        </div>
        @template.part.state(NotificationsPage.state(row))
        <small>@template.part.time(row.createdAt())</small>
      </li>
    @endfor
  </ul>
  @template.part.pager(page.rows())
`)
