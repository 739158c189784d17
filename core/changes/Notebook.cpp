#include "core/changes/Notebook.h"

#include "core/base/Json.h"
#include "core/base/JsonParts.h"
#include "core/base/Text.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using Parts = QList<JsonPart>;

// These are the nesting depths in a notebook's JSON.
constexpr int cellDepth = 2;
constexpr int memberDepth = 3;
constexpr int lineDepth = 4;

/// Formats JSON in the notebook's own style, which is inferred from the notebook's first member.
class Layout
{
public:
    explicit Layout(const JsonPart &first)
        : m_break(first.lead.first(first.lead.lastIndexOf('\n') + 1))
        , m_indent(m_break.isEmpty() ? QByteArray() : first.lead.sliced(m_break.size()))
        , m_colon(first.key.sliced(first.key.lastIndexOf('"') + 1))
    {
    }

    JsonPart item(int depth, const QByteArray &value) const
    {
        return {m_break + m_indent.repeated(depth), {}, value};
    }

    /// Joins `parts`, and puts the white space for the closing bracket after the last part.
    QByteArray join(Parts parts, QByteArrayView brackets, int depth) const
    {
        for (JsonPart &part : parts)
            part.trail = &part == &parts.last() ? item(depth - 1, {}).lead : QByteArray();
        return joinedParts(parts, brackets);
    }

    /// Sets a member. A new member is inserted in sorted order, as Jupyter would write it.
    void set(Parts &members, const QByteArray &name, const QByteArray &value) const
    {
        if (const auto known =
                std::ranges::find_if(members, [&name](const JsonPart &part) { return part.isNamed(name); });
            known != members.end()) {
            known->value = value;
            return;
        }
        JsonPart member = item(memberDepth, value);
        member.key = '"' + name + '"' + m_colon;
        members.insert(
            std::ranges::find_if(members, [&member](const JsonPart &part) { return part.key > member.key; }),
            member);
    }

private:
    QByteArray m_break;
    QByteArray m_indent;
    QByteArray m_colon;
};

QByteArray sourceJson(QString source, bool isOneString, const Layout &layout)
{
    source.replace(u"\r\n"_s, u"\n"_s);
    if (isOneString)
        return jsonString(source);
    QStringList lines = source.split(u'\n');
    const QString last = lines.takeLast();
    Parts items;
    for (const QString &line : std::as_const(lines))
        items.append(layout.item(lineDepth, jsonString(line + u'\n')));
    if (!last.isEmpty())
        items.append(layout.item(lineDepth, jsonString(last)));
    return layout.join(items, "[]", lineDepth);
}

/// `cell` is the parsed form of `members`.
QByteArray editedCell(Parts members, const QJsonValue &cell, const CellEdit &edit, const Layout &layout)
{
    const QString type = edit.cellType.isEmpty() ? cell[u"cell_type"].toString(u"code"_s) : edit.cellType;
    layout.set(members, "cell_type", jsonString(type));
    layout.set(members, "source", sourceJson(edit.source, cell[u"source"].isString(), layout));
    // Each cell type allows only certain members, and the outputs of the old code would be misleading.
    members.removeIf([isCode = type == u"code"](const JsonPart &part) {
        return isCode ? part.isNamed("attachments")
                      : part.isNamed("outputs") || part.isNamed("execution_count");
    });
    if (type == u"code") {
        layout.set(members, "execution_count", "null");
        layout.set(members, "outputs", "[]");
    }
    return layout.join(members, "{}", memberDepth);
}

QByteArray newCell(const CellEdit &edit, bool hasId, const Layout &layout)
{
    Parts members;
    layout.set(members, "metadata", "{}");
    if (hasId)
        layout.set(members, "id", jsonString(edit.newId));
    return editedCell(members, {}, edit, layout);
}

Result<qsizetype> indexOf(const QString &id, const QJsonArray &cells)
{
    QStringList ids;
    for (const QJsonValue cell : cells)
        ids.append(cell[u"id"].toString(u"cell-%1"_s.arg(ids.size())));
    if (ids.count(id) > 1)
        return fail(ErrorKind::InvalidInput, u"Several cells have the id %1. Name one as cell-N."_s.arg(id));
    if (ids.contains(id))
        return ids.indexOf(id);
    bool isNumber = false;
    if (const qsizetype index = id.mid(5).toInt(&isNumber);
        id.startsWith(u"cell-") && isNumber && index >= 0 && index < ids.size())
        return index;
    return fail(ErrorKind::NotFound,
                u"There is no cell %1. The cells are: %2."_s.arg(id, abridged(ids.join(u", "), 1000)));
}

} // namespace

std::optional<QString> cellSource(const QByteArray &notebook, const QString &cellId)
{
    const QJsonArray cells = QJsonDocument::fromJson(notebook)[u"cells"].toArray();
    const auto index = indexOf(cellId, cells);
    return index ? std::optional(cells[*index][u"source"].toVariant().toStringList().join(QString()))
                 : std::nullopt;
}

Result<QByteArray> editNotebook(const QByteArray &notebook, const CellEdit &edit)
{
    QJsonParseError error{};
    const QJsonDocument document = QJsonDocument::fromJson(notebook, &error);
    if (document.isNull())
        return fail(ErrorKind::InvalidInput,
                    u"The notebook is not valid JSON: %1."_s.arg(error.errorString()));
    const QJsonArray cells = document[u"cells"].toArray();
    const QByteArray whole = notebook.trimmed();
    Parts root = jsonParts(whole);
    const auto isCells = [](const JsonPart &part) { return part.isNamed("cells"); };
    if (!document[u"cells"].isArray() || std::ranges::count_if(root, isCells) != 1
        || !std::ranges::all_of(cells, [](const QJsonValue &cell) { return cell.isObject(); }))
        return fail(ErrorKind::InvalidInput, u"This is no notebook of format 4: it has no list of cells."_s);
    const auto index = edit.mode == CellEdit::Mode::Insert && edit.cellId.isEmpty()
        ? Result<qsizetype>(-1)
        : indexOf(edit.cellId, cells);
    if (!index)
        return fail(index);

    const Layout layout(root.constFirst());
    JsonPart &list = *std::ranges::find_if(root, isCells);
    Parts parts = jsonParts(list.value);
    if (edit.mode == CellEdit::Mode::Replace)
        parts[*index].value = editedCell(jsonParts(parts.at(*index).value), cells[*index], edit, layout);
    else if (edit.mode == CellEdit::Mode::Insert)
        parts.insert(*index + 1,
                     layout.item(cellDepth, newCell(edit, document[u"nbformat_minor"].toInt() >= 5, layout)));
    else
        parts.removeAt(*index);
    list.value = layout.join(parts, "[]", cellDepth);

    const qsizetype start = notebook.indexOf('{');
    return notebook.first(start) + joinedParts(root, "{}") + notebook.sliced(start + whole.size());
}

} // namespace systole
