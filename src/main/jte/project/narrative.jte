@import dev.sagan.narratives.Narrative
@import dev.sagan.timeline.EntityKind
@import dev.sagan.web.discussion.DiscussionForm
@import dev.sagan.web.knowledge.Connections
@import dev.sagan.web.markup.MathProse
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Live
@import dev.sagan.web.project.NarrativePage
@param Frame frame
@param NarrativePage page
@param Connections connections
@param String refusal = null
!{var narrative = page.narrative(); var from = narrative.generatedFrom(); var title = narrative.text().title();}
@template.layout.app(frame = frame, title = title, area = Area.PROJECTS, live = Live.onAnyChange(narrative.href()), content = @`
  <header class="topbar">
    @template.part.crumbs(page.project().title(), page.project().href(), "Narrative")
    <form class="buttons push" method="post" action="${narrative.href()}/copy">
      @template.part.csrf(frame)
      <a class="btn" href="${narrative.href()}/edit">Edit</a>
      <a class="btn" href="/share/project_narrative/${narrative.id().toString()}">Share</a>
      @if(narrative.status() != Narrative.Status.DRAFT)<button class="btn">Next draft</button>@endif
    </form>
  </header>
  <div class="page narrow">
    <header>
      <h1>${title}</h1>
      <p class="meta">
        <span id="status" role="status">@template.part.state(NarrativePage.state(narrative))</span>
        <span>Changed @template.part.time(narrative.updatedAt())</span>
        @if(narrative.publishedAt() != null)<span>Published @template.part.time(narrative.publishedAt(), "moment")</span>@endif
        @if(from != null && from.kind() == EntityKind.AGENT_RUN)<a href="/agent/${from.id().toString()}">Drafted by an agent</a>@endif
        @if(from != null && from.kind() == EntityKind.PROJECT_NARRATIVE)<a href="${Narrative.hrefOf(from.id())}">The version before</a>@endif
      </p>
    </header>
    @template.part.refusal(refusal)
    @template.result.flags(page.flags(), frame)
    @for(var next : page.nextDrafts())
      <p class="panel next-draft"><span>There is a newer draft: <a href="${next.href()}">${next.text().title()}</a></span></p>
    @endfor
    @template.library.cited(page.citedPapers())
    <article class="prose narrative" id="narrative">${MathProse.linked(narrative.text().belowTitle())}</article>
    <form class="buttons" id="publishing" method="post" action="${narrative.href()}/status">
      @template.part.csrf(frame)
      <input type="hidden" name="revision" value="${narrative.revision()}">
      @if(!narrative.isPublished())<button class="btn solid" name="status" value="PUBLISHED">Publish</button>@endif
      @if(narrative.status() == Narrative.Status.DRAFT)
        <button class="btn" name="status" value="ARCHIVED">Archive</button>
      @else
        <button class="btn" name="status" value="DRAFT">${narrative.isPublished() ? "Unpublish" : "Make it a draft"}</button>
      @endif
      <small>${narrative.isPublished() ? "The project's guests and its public page then lose it." : page.effectOfPublishing()}</small>
    </form>
    @template.knowledge.links(frame, connections)
    @template.discussion.comments(frame.csrfToken(), page.discussion())
  </div>
`)
