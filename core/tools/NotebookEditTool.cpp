#include "core/tools/NotebookEditTool.h"

#include "core/base/EnumNames.h"
#include "core/changes/Notebook.h"

#include <QUuid>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr auto modeNames = enumNames<CellEdit::Mode>({
    {CellEdit::Mode::Replace, u"replace"},
    {CellEdit::Mode::Insert, u"insert"},
    {CellEdit::Mode::Delete, u"delete"},
});

Result<Proposal> propose(const EditBase &base, const CellEdit &edit)
{
    if (!base.current)
        return fail(ErrorKind::NotFound, u"The notebook does not exist. Use Write to create it."_s);
    // Unlike Edit, the call does not quote the old text, so the cell is compared with the version last read.
    if (edit.mode != CellEdit::Mode::Insert && base.lastRead
        && cellSource(base.lastRead->content(), edit.cellId)
            != cellSource(base.current->content(), edit.cellId))
        return fail(ErrorKind::Conflict,
                    u"That cell has changed since you read it. Read the notebook again."_s);
    const auto content = editNotebook(base.current->content(), edit);
    return content ? Result<Proposal>(Proposal{base.current->withContent(*content)}) : fail(content);
}

} // namespace

NotebookEditTool::NotebookEditTool()
    : BuiltInTool(u"NotebookEdit"_s, ToolKind::Edit)
{
}

Result<Invocation> NotebookEditTool::prepare(const QJsonObject &input) const
{
    const CellEdit edit{.mode =
                            modeNames.value(input[u"edit_mode"].toString()).value_or(CellEdit::Mode::Replace),
                        .cellId = input[u"cell_id"].toString(),
                        .cellType = input[u"cell_type"].toString(),
                        .source = input[u"new_source"].toString(),
                        .newId = QUuid::createUuid().toString(QUuid::Id128).first(8)};
    if (edit.mode != CellEdit::Mode::Insert && edit.cellId.isEmpty())
        return fail(ErrorKind::InvalidInput, u"Name the cell in cell_id."_s);
    if (edit.mode != CellEdit::Mode::Delete && !input[u"new_source"].isString())
        return fail(ErrorKind::InvalidInput, u"Give the cell's text in new_source."_s);
    return Invocation{.action = Action::Kind::Edit,
                      .path = input[u"notebook_path"].toString(),
                      .work = EditWork{[edit](const EditBase &base) { return propose(base, edit); }}};
}

} // namespace systole
