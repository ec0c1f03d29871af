@import dev.sagan.sharing.PublishedArtifact
@import dev.sagan.web.page.Prose
@param PublishedArtifact artifact
@template.layout.guest(title = artifact.title(), content = @`
  <header>
    <h1>${artifact.title()}</h1>
    <p class="meta">@template.part.time(artifact.updatedAt(), "moment")<span>Published as it was written: Sagan has not checked its numbers.</span></p>
  </header>
  @if(artifact.summary() != null)<p class="lines">${artifact.summary()}</p>@endif
  <div class="prose">${Prose.of(artifact.bodyMd())}</div>
`)
