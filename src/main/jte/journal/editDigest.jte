@import dev.sagan.web.journal.EditDigestPage
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@param Frame frame
@param EditDigestPage page
@param String refusal = null
!{var digest = page.digest();}
@template.layout.app(frame = frame, title = "Edit: " + digest.title(), area = Area.JOURNAL, content = @`
  <header class="topbar">@template.part.crumbs(digest.title(), digest.href(), "Edit")</header>
  <form class="page narrow form" method="post" action="${digest.href()}/edit">
    <header><h1>${digest.title()}</h1><p class="meta">Once you save, no draft replaces your text. Whoever has it sees the change.</p></header>
    @template.part.refusal(refusal)
    @template.part.csrf(frame)
    <input type="hidden" name="revision" value="${digest.revision()}">
    @template.part.textArea(label = "Text", name = "text", value = page.text(), rows = 22, required = true, hint = "Markdown.")
    <div class="buttons"><button class="btn solid">Save</button><a class="btn quiet" href="${digest.href()}">Go back</a></div>
    @if(refusal != null)
      <details class="fold" id="stored"><summary>The text that is stored now</summary><pre class="log numbered">${digest.bodyMd()}</pre></details>
    @endif
    <details class="fold" id="facts"><summary>The week's facts, as they stand now</summary><pre class="log numbered">${page.facts()}</pre></details>
  </form>
`)
