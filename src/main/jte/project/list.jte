@import dev.sagan.platform.Amounts
@import dev.sagan.platform.Texts
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.Live
@import dev.sagan.web.page.Prose
@import dev.sagan.web.project.ProjectHomePage
@import dev.sagan.web.project.ProjectsPage
@param Frame frame
@param ProjectsPage page
@template.layout.app(frame = frame, title = "Projects", area = Area.PROJECTS, live = Live.onAnyChange("/projects"), content = @`
  <header class="topbar"><h1>Projects</h1><a class="btn push" href="/projects/new">@template.part.icon(Icon.PLUS)New project</a></header>
  <div class="page">
    @if(page.rows().isEmpty())
      <div class="empty" id="empty">
        <h2>No projects yet</h2>
        <p>A project is the home of a line of research: its experiments, results, beliefs and spend, and the story that they tell.</p>
      </div>
    @endif
    <ul class="rows" id="projects">
      @for(var row : page.rows())
        !{var project = row.project();}
        <li id="project-${project.slug()}">
          <div>
            <h3><a href="${project.href()}">${project.title()}</a></h3>
            @if(project.summaryMd() != null)<p class="muted">${Texts.cut(Prose.plain(project.summaryMd()), 200)}</p>@endif
            <small>${Texts.count(row.experiments(), "experiment")}</small>
          </div>
          @template.part.state(ProjectHomePage.state(project))
          <small>@if(row.spentUsd().signum() > 0)${Amounts.dollars(row.spentUsd())} spent@endif</small>
        </li>
      @endfor
    </ul>
    @template.part.tables()
  </div>
`)
