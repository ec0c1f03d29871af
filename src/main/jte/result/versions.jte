@import dev.sagan.web.result.ResultPage
@import dev.sagan.web.result.VersionPage
@param ResultPage page
!{var versions = page.versions();}
@if(versions.size() > 1)
  <details class="fold" id="versions">
    <summary>Versions <span class="muted">${versions.size()}</span></summary>
    @for(int age = 0; age < versions.size(); age++)
      !{var version = versions.get(age); var number = versions.size() - age;}
      <p class="version-row" id="version-${version.id().toString()}">
        <a href="${page.result().href()}/versions/${number}">Version ${number}, ${VersionPage.author(version)}</a>
        <span class="muted">@template.part.time(version.createdAt(), "moment")</span>
      </p>
    @endfor
  </details>
@endif
