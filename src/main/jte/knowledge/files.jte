@import dev.sagan.knowledge.Chain
@import java.util.List
@param List<Chain.File> files
<ul class="files">
  @for(var file : files)
    <li>
      <span><a href="/outputs/${file.artifact().id().toString()}">${file.artifact().path()}</a> <span class="muted">${file.job()}</span></span>
      <code class="hash" title="SHA-256 ${file.artifact().sha256()}">${file.artifact().sha256()}</code>
    </li>
  @endfor
</ul>
