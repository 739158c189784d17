#include "core/tools/WriteTool.h"

#include "core/workspace/TextEdit.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

Result<TextFile> write(const EditBase &base, const QString &text)
{
    if (!base.current)
        return TextFile().withContent(text.toUtf8());
    const auto seen = base.current->content().isEmpty() && !base.seen ? base.current : base.seen;
    if (!seen)
        return fail(
            ErrorKind::Conflict,
            u"The file exists, and you have not seen all of it. Read it in full before you replace it, or "
            "change a part with Edit."_s);

    // The text is a change to what the model saw. What the user has saved since must survive it.
    const auto content = rewriteText(seen->content(), text);
    if (!content)
        return fail(content);
    if (const auto merged = mergeFiles(*seen, *base.current, seen->withContent(*content)))
        return *merged;
    return fail(ErrorKind::Conflict,
                u"The file has changed since you read it, in lines that you change too. Read it again."_s);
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
        .action = Action::Kind::Edit, .path = input[u"file_path"].toString(), .work = Propose{run}};
}

} // namespace systole
