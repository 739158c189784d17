#include "core/tools/WriteTool.h"

#include "core/changes/TextEdit.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

Result<Proposal> write(const EditBase &base, const QString &text)
{
    if (!base.current)
        return Proposal{TextFile().withContent(text.toUtf8())};
    const auto seen = base.current->content().isEmpty() && !base.seen ? base.current : base.seen;
    if (!seen)
        return fail(ErrorKind::Conflict,
                    u"The file exists, and you have not seen all of it. Read it in full before you "
                    "replace it. If Read cuts its lines, or it is over 1 MiB, only Edit can change it."_s);

    // The new text is a change to the version that the model saw. Merging keeps the user's later edits.
    const auto content = rewriteText(seen->content(), text);
    if (!content)
        return fail(content);
    const TextFile wanted = seen->withContent(*content);
    const auto merged = mergeFiles(*seen, *base.current, wanted);
    if (merged && merged->content() == wanted.content())
        return Proposal{*merged};
    if (!merged || merged->content() == base.current->content())
        return fail(
            ErrorKind::Conflict,
            u"The file has changed since you last saw it, and this would undo that. Read it again."_s);
    return Proposal{*merged,
                    u"The file had changed since you last saw it, and those changes were kept, so it "
                    "differs from your text from line %1 on. Read it if that matters."_s.arg(
                        diffLines(wanted.content(), merged->content()).first().after.start + 1)};
}

} // namespace

WriteTool::WriteTool()
    : BuiltInTool(u"Write"_s, ToolKind::Edit)
{
}

Result<Invocation> WriteTool::prepare(const QJsonObject &input) const
{
    const auto run = [text = input[u"content"].toString()](const EditBase &base) {
        return write(base, text);
    };
    return Invocation{
        .action = Action::Kind::Edit, .path = input[u"file_path"].toString(), .work = EditWork{run}};
}

} // namespace systole
