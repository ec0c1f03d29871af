@import dev.sagan.web.page.Frame
@import dev.sagan.web.settings.ProjectsPage
@import dev.sagan.web.settings.SettingsTab
@param Frame frame
@param ProjectsPage page
@template.settings.frame(frame = frame, tab = SettingsTab.PROJECTS, content = @`
  <p class="muted">
    A project names a git repository, and says how its code is set up and checked. Running a plan on a new folder adds one.
  </p>
  <ul class="rows compact">
    @for(var project : page.projects())
      <li>
        <div>
          <h3>${project.title()}</h3>
          <small>${project.settings().repository() == null ? "No repository" : project.settings().repository()}</small>
        </div>
        <a class="btn" href="/settings/projects/${project.id().toString()}" aria-label="Edit ${project.title()}">Edit</a>
      </li>
    @endfor
  </ul>
  <div class="buttons"><a class="btn solid" href="/settings/projects/new">Add a project</a></div>
`)
