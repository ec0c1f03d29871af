@import dev.sagan.web.page.Formats
@import java.time.Instant
@param Instant at
@param String as = "ago"
<time datetime="${at.toString()}" data-as="${as}">${Formats.utc(at)}</time>
