@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@import dev.sagan.web.project.NarrativeFormPage
@param Frame frame
@param NarrativeFormPage page
@param String refusal = null
!{var project = page.project(); var stored = page.stored(); var title = stored == null ? "New narrative" : "Edit the narrative";}
@template.layout.app(frame = frame, title = title, area = Area.PROJECTS, content = @`
  <header class="topbar">@template.part.crumbs(project.title(), project.href(), title)</header>
  <form class="page narrow form" method="post" action="${stored == null ? project.href() + "/narratives/new" : stored.href() + "/edit"}">
    <header>
      <h1>${title}</h1>
      <p class="meta">
        @if(stored != null && stored.isPublished())This one is published: its readers see the change as soon as you save.
        @else A draft is read only by you, and by those to whom you send it.@endif
      </p>
    </header>
    @template.part.refusal(refusal)
    @template.part.csrf(frame)
    @if(stored != null)<input type="hidden" name="revision" value="${stored.revision()}">@endif
    @template.part.input(label = "Title", name = "title", value = page.form().title(), required = true)
    @template.part.textArea(label = "Text", name = "text", value = page.form().text(), rows = 22,
        hint = "Markdown. Sagan checks no number in it, so name the experiment that each comes from.")
    <div class="buttons">
      <button class="btn solid">Save</button><a class="btn quiet" href="${stored == null ? project.href() : stored.href()}">Go back</a>
    </div>
    @if(refusal != null && stored != null)
      <details class="fold" id="stored"><summary>The text that is stored now</summary><pre class="log numbered">${stored.text().bodyMd()}</pre></details>
    @endif
  </form>
`)
