#include "core/tools/NotebookText.h"

#include "core/base/Text.h"
#include "core/process/Excerpt.h"
#include "core/process/OutputCapture.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxCellOutputLength = 1500;

/// A notebook stores text as one string or as a list of lines.
QString joinedText(const QJsonValue &text, const QString &separator = {})
{
    return text.toVariant().toStringList().join(separator);
}

QString textOfOutput(const QJsonValue &output)
{
    if (output[u"output_type"] == u"error"_s)
        return u"%1\n%2: %3"_s.arg(joinedText(output[u"traceback"], u"\n"_s), output[u"ename"].toString(),
                                   output[u"evalue"].toString());
    QJsonObject data = output[u"data"].toObject();
    const QString plain = joinedText(output[u"text"]) + joinedText(data.take(u"text/plain"));
    return data.isEmpty() ? plain : u"%1 [not shown: %2]"_s.arg(plain, data.keys().join(u", "));
}

QString textOfCell(const QJsonValue &cell, qsizetype index)
{
    QStringList outputs;
    for (const QJsonValue output : cell[u"outputs"].toArray())
        outputs.append(plainTerminalText(textOfOutput(output).toUtf8()).trimmed());
    return u"<cell id=\"%1\" type=\"%2\">\n%3\n%4</cell>\n"_s.arg(
        cell[u"id"].toString(u"cell-%1"_s.arg(index)), cell[u"cell_type"].toString(),
        joinedText(cell[u"source"]),
        outputs.isEmpty()
            ? QString()
            : u"<output>\n%1\n</output>\n"_s.arg(excerptOf(outputs.join(u'\n'), maxCellOutputLength)));
}

} // namespace

std::optional<ToolOutput> showNotebook(const ReadRange &notebook, const LineRange &wanted,
                                       qsizetype maxLength)
{
    const QJsonArray cells = QJsonDocument::fromJson(notebook.file->content())[u"cells"].toArray();
    if (cells.isEmpty())
        return std::nullopt;
    if (wanted.start >= cells.size())
        return ToolOutput::failure(
            u"The offset is past the end: the notebook has %1."_s.arg(counted(cells.size(), u"cell")));

    ToolOutput shown{.readRange = notebook};
    qsizetype next = wanted.start;
    for (; next < cells.size() && next - wanted.start < wanted.count && shown.text.size() < maxLength; ++next)
        shown.text += textOfCell(cells[next], next);
    if (next < cells.size())
        shown.text += u"[Cells %1-%2 of %3. Go on with offset %4.]\n"_s.arg(wanted.start + 1)
                          .arg(next)
                          .arg(cells.size())
                          .arg(next + 1);
    // Having seen every cell counts as having seen the file, so that Write may replace it.
    if (next - wanted.start == cells.size())
        shown.readRange->lines = {0, int(notebook.file->content().count('\n')) + 1};
    return shown;
}

} // namespace systole
