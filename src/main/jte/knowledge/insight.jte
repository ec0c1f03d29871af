@import dev.sagan.web.knowledge.InsightPage
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@param Frame frame
@param InsightPage page
@param String refusal = null
@template.layout.app(frame = frame, title = "A proposed link", area = Area.BELIEFS, content = @`
  <header class="topbar">@template.part.crumbs("Proposed links", "/insights", "Link")</header>
  <div class="page narrow knowledge">
    <h1>A proposed link</h1>
    @template.part.refusal(refusal)
    @template.knowledge.proposal(frame, page)
  </div>
`)
