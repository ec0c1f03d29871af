@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@import dev.sagan.web.settings.SettingsTab
@import gg.jte.Content
@param Frame frame
@param SettingsTab tab
@param Content content
@template.layout.app(frame = frame, title = "Settings: " + tab.label(), area = Area.SETTINGS, content = @`
  <header class="topbar">
    <h1>Settings</h1>
    <a class="btn push" href="/admin/health">Health</a>
    <form class="inline" method="post" action="/logout">@template.part.csrf(frame)<button class="btn">Sign out</button></form>
  </header>
  <div class="page narrow form">
    <nav class="tabs" aria-label="Settings">
      @for(var link : SettingsTab.values())
        <a href="${link.href()}" aria-current="${link == tab ? "page" : null}">${link.label()}</a>
      @endfor
    </nav>
    <p class="saved" id="saved" role="status" tabindex="-1">@template.part.state(State.notice(Icon.OK, "Saved"))</p>
    ${content}
  </div>
`)
