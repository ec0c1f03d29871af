@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.GuestFrame
@import dev.sagan.web.page.Live
@import gg.jte.Content
@param Record frame
@param String title
@param String path
@param Live live = null
@param Content content
!{Content body = @`
  <nav class="tabs" aria-label="Notifications">
    <a href="/notifications" aria-current="${path.equals("/notifications") ? "page" : null}">All</a>
    <a href="/notifications/preferences" aria-current="${path.equals("/notifications/preferences") ? "page" : null}">Preferences</a>
    <a href="/install" aria-current="${path.equals("/install") ? "page" : null}">This device</a>
  </nav>
  ${content}
`;}
@if(frame instanceof Frame owner)
  @template.layout.app(frame = owner, title = title, area = Area.NOTIFICATIONS, live = live, content = @`
    <header class="topbar"><h1>Notifications</h1></header>
    <div class="page narrow form">${body}</div>
  `)
@elseif(frame instanceof GuestFrame guest)
  @template.layout.guest(frame = guest, title = title, content = @`<div class="form"><h1>Notifications</h1>${body}</div>`)
@endif
