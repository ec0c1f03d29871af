@import dev.sagan.writeups.Binding
@import dev.sagan.writeups.Origin
@import gg.jte.Content
@param String id
@param Binding binding
@param Origin origin
@param boolean linked
@param Content facts
<div class="source" id="${id}" popover role="dialog" aria-label="Where ${binding.text()} comes from">
  <header>
    <b>${binding.text()}</b>
    <button class="btn quiet" type="button" popovertarget="${id}" popovertargetaction="hide">Close</button>
  </header>
  <dl class="facts">
    ${facts}
    <dt>${origin.fileCount() == 1 ? "File" : "Files"}</dt>
    <dd>
      @for(var file : origin.files())
        <p>
          @if(linked)<a href="/outputs/${file.artifactId().toString()}">${file.path()}</a>@else${file.path()}@endif
          <span class="muted">from job ${file.job()}</span><small><code>${file.sha256()}</code></small>
        </p>
      @else
        <span class="muted">None was stored.</span>
      @endfor
      @if(origin.fileCount() > origin.files().size())
        <small>And ${origin.fileCount() - origin.files().size()} more, under Reproducibility.</small>
      @endif
    </dd>
    <dt>Commit</dt><dd><code>${origin.commit()}</code></dd>
    <dt>Written as</dt><dd><code>${binding.placeholder()}</code></dd>
  </dl>
</div>
