@import dev.sagan.journal.Days
@import dev.sagan.web.journal.EntryPage
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@param Frame frame
@param EntryPage page
@param String refusal = null
!{var entry = page.row().entry();}
@template.layout.app(frame = frame, title = "Edit: " + entry.title(), area = Area.JOURNAL, content = @`
  <header class="topbar">@template.part.crumbs(Days.brief(entry.day()), Days.href(entry.day()), "Edit")</header>
  <form class="page narrow form" method="post" action="${page.row().path()}">
    <header>
      <h1>${entry.title()}</h1>
      @if(!page.row().isAnnouncement() && !page.row().sentTo().isEmpty())
        <p class="meta">${String.join(", ", page.row().sentTo())} will see the change.</p>
      @endif
    </header>
    @template.part.refusal(refusal)
    @template.part.csrf(frame)
    @template.part.textArea(label = "Text", name = "text", value = page.text(), rows = 12, required = true, hint = "Markdown.")
    <div class="buttons">
      @template.journal.kinds(page.kind())
      <button class="btn solid">Save</button><a class="btn quiet" href="${entry.href()}">Go back</a>
    </div>
  </form>
`)
