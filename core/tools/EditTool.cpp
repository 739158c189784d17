#include "core/tools/EditTool.h"

#include "core/changes/TextEdit.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

// The edit applies to the file's current content, so the user's changes elsewhere in the file are kept.
Result<Proposal> edit(const EditBase &base, const Replacement &replacement)
{
    const TextFile file = base.current.value_or(TextFile());
    if (replacement.oldText.isEmpty()) {
        if (!file.content().isEmpty())
            return fail(ErrorKind::InvalidInput,
                        u"old_string is empty, but the file is not. Give the text to replace."_s);
        return Proposal{file.withContent(replacement.newText.toUtf8())};
    }
    if (!base.current)
        return fail(ErrorKind::NotFound, u"The file does not exist. Use Write to create it."_s);
    const auto content = replaceText(file.content(), replacement);
    return content ? Result<Proposal>(Proposal{file.withContent(*content)}) : fail(content);
}

} // namespace

EditTool::EditTool()
    : BuiltInTool(u"Edit"_s, ToolKind::Edit)
{
}

Result<Invocation> EditTool::prepare(const QJsonObject &input) const
{
    const Replacement replacement{input[u"old_string"].toString(), input[u"new_string"].toString(),
                                  input[u"replace_all"].toBool()};
    if (replacement.oldText == replacement.newText)
        return fail(ErrorKind::InvalidInput,
                    u"old_string and new_string are the same, so nothing would change."_s);
    return Invocation{.action = Action::Kind::Edit,
                      .path = input[u"file_path"].toString(),
                      .work =
                          EditWork{[replacement](const EditBase &base) { return edit(base, replacement); }}};
}

} // namespace systole
