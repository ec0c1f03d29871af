@import dev.sagan.knowledge.Chain
@import dev.sagan.platform.Texts
@import java.util.List
@param List<Chain.File> files
@param String id
@template.knowledge.files(files.stream().limit(3).toList())
@if(files.size() > 3)
  <details class="fold" id="${id}">
    <summary>${Texts.count(files.size() - 3, "more file")}</summary>
    @template.knowledge.files(files.subList(3, files.size()))
  </details>
@endif
