@import dev.sagan.search.Search
@param String query
<div class="query">
  <input class="field" type="search" name="q" value="${query}" maxlength="${Search.LONGEST_QUERY}" aria-label="Words to search for"
         placeholder="Words to search for" autocapitalize="none" autofocus="${query.isEmpty()}">
  <button class="btn solid">Search</button>
</div>
