@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Prose
@import dev.sagan.web.result.ResultPage
@param Frame frame
@param ResultPage page
!{var versions = page.versions();}
@if(versions.size() > 1)
  <details class="fold" id="versions">
    <summary>Earlier versions <span class="muted">${versions.size() - 1}</span></summary>
    @for(int age = 1; age < versions.size(); age++)
      !{var version = versions.get(age);}
      <details class="fold" id="version-${version.id().toString()}">
        <summary>
          Version ${versions.size() - age}, ${version.isByHand() ? "by you" : version.agentRunId() == null ? "from the data" : "by an agent"}
          <span class="muted">@template.part.time(version.createdAt(), "moment")</span>
        </summary>
        <p><b>${version.text().title()}</b><small>${version.text().claim()}</small></p>
        <div class="prose">${Prose.of(version.text().bodyMd())}</div>
        @template.result.restore(frame, version, "Restore this version")
      </details>
    @endfor
  </details>
@endif
