@import dev.sagan.web.page.Frame
@import dev.sagan.web.settings.ProjectPage
@import dev.sagan.web.settings.SettingsTab
@param Frame frame
@param ProjectPage page
@param String refusal = null
!{var form = page.form();}
@template.settings.frame(frame = frame, tab = SettingsTab.PROJECTS, content = @`
  <form class="form" method="post" action="/settings/projects/${page.id() == null ? "new" : page.id().toString()}">
    <h2>${page.id() == null ? "New project" : "Edit project"}</h2>
    @template.part.refusal(refusal)
    @template.part.csrf(frame)
    @template.part.input(label = "Title", name = "title", value = form.title(), required = true)
    <div class="pair">
      @template.part.input(label = "Repository", name = "repository", value = form.repository(), hint = "Its full path on the server.")
      @template.part.input(label = "Base branch", name = "branch", value = form.branch(),
          hint = "What agents start from. If empty, whatever is checked out.")
    </div>
    @template.part.input(label = "Push to", name = "remote", value = form.remote(),
        hint = "A git remote, such as origin, for agents' reviewed branches. Its CI may run them. If empty, nothing is pushed.")
    @template.part.textArea(label = "Setup command", name = "setup", value = form.setup(), rows = 2, code = true,
        hint = "Runs before checks, agents and jobs, such as uv sync. A plan that is already sealed keeps the old one.")
    @template.part.textArea(label = "Check command", name = "check", value = form.check(), rows = 2, code = true,
        hint = "The project's lint and tests, which an agent's commit must pass.")
    @template.part.textArea(label = "Read-only folders", name = "folders", value = form.folders(), rows = 2, code = true,
        hint = "What agents and their code may read outside the repository, such as data sets. One full path to a line.")
    @template.part.textArea(label = "Allowed hosts", name = "hosts", value = form.hosts(), rows = 2, code = true,
        hint = "What agents and their code may reach, such as huggingface.co or your package index. One to a line; *.example.org works.")
    @template.part.depthChoice(form.depth())
    @template.settings.policy(page.policy())
    <div class="buttons"><button class="btn solid">Save</button><a class="btn quiet" href="/settings/projects">Go back</a></div>
  </form>
`)
