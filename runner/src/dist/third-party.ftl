Third-party notices

Tieout's lib folder holds these libraries, unchanged, each under its own licence. Where a jar carries licence and
notice files, they are in its META-INF folder. Each library's source is at its address below.

JFreeChart is under the GNU Lesser General Public License, version 2.1 or later
(https://www.gnu.org/licenses/old-licenses/lgpl-2.1.txt). You may replace its jar in lib with a changed build.
<#list dependencyMap as entry><#assign library = entry.getKey()/>

${library.name} (${library.groupId}:${library.artifactId}:${library.version})
  ${library.url!"https://central.sonatype.com/artifact/" + library.groupId + "/" + library.artifactId}
<#list library.licenses as licence>
  ${licence.name}<#if licence.url??>: ${licence.url}</#if>
</#list>
</#list>
