@import dev.sagan.web.journal.JournalTab
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Live
@import gg.jte.Content
@param Frame frame
@param JournalTab tab
@param String title
@param Live live
@param Content content
@template.layout.app(frame = frame, title = title, area = Area.JOURNAL, live = live, content = @`
  <header class="topbar"><h1>Journal</h1><a class="btn push" href="/mentor/updates">What you have sent</a></header>
  <div class="page journal">
    <nav class="tabs" aria-label="Journal">
      @for(var link : JournalTab.values())
        <a href="${link.href()}" aria-current="${link == tab ? "page" : null}">${link.label()}</a>
      @endfor
    </nav>
    ${content}
  </div>
`)
