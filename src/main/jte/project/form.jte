@import dev.sagan.projects.ProjectStatus
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Formats
@import dev.sagan.web.page.Frame
@import dev.sagan.web.project.ProjectFormPage
@param Frame frame
@param ProjectFormPage page
@param String refusal = null
!{var project = page.project(); var form = page.form(); var title = project == null ? "New project" : "Edit " + project.title();}
@template.layout.app(frame = frame, title = title, area = Area.PROJECTS, content = @`
  <header class="topbar">@template.part.crumbs("Projects", "/projects", title)</header>
  <form class="page narrow form" method="post" action="${project == null ? "/projects/new" : project.href() + "/edit"}">
    <header><h1>${title}</h1><p class="meta">Its repository, commands and limits are in its settings.</p></header>
    @template.part.refusal(refusal)
    @template.part.csrf(frame)
    @template.part.input(label = "Title", name = "title", value = form.title(), required = true)
    @template.part.textArea(label = "Summary", name = "summary", value = form.summary(), rows = 8,
        hint = "The question, and why it matters. Guests of the project can read it. Markdown works.")
    @if(project == null)
      <label class="tick">
        <input type="checkbox" name="review" value="true" checked="${Boolean.TRUE.equals(form.review())}">
        <span>Draft a literature review <span class="muted">from the summary and your library, by an agent if one is set up</span></span>
      </label>
    @else
      <div class="control">
        <label for="field-status">Status</label>
        <select class="field" id="field-status" name="status">
          @for(var status : ProjectStatus.values())
            <option value="${status.name()}" selected="${status == form.status()}">${Formats.words(status.code())}</option>
          @endfor
        </select>
        <small>A label only: it stops no work.</small>
      </div>
    @endif
    <div class="buttons">
      <button class="btn solid">${project == null ? "Add the project" : "Save"}</button>
      <a class="btn quiet" href="${project == null ? "/projects" : project.href()}">Go back</a>
    </div>
  </form>
`)
