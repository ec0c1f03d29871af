@import dev.sagan.web.knowledge.GraphPage
@import dev.sagan.web.knowledge.KnowledgeWords
@import dev.sagan.web.knowledge.NewLinkPage
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@param Frame frame
@param GraphPage page
!{var label = page.centre().label();}
@template.layout.app(frame = frame, title = "Around " + label.text(), area = Area.BELIEFS, content = @`
  <header class="topbar">
    @template.part.crumbs(KnowledgeWords.kindAndMarker(label), label.href(), "Graph")
    <a class="btn push" href="${NewLinkPage.href(label.entity())}">@template.part.icon(Icon.PLUS)Add a link</a>
  </header>
  <div class="page knowledge">@template.knowledge.around(page)</div>
`)
