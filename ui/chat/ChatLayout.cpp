#include "ui/chat/ChatLayout.h"

#include "core/base/Overloaded.h"
#include "core/base/Text.h"
#include "ui/chat/MarkdownLayout.h"
#include "ui/chat/OutputExcerpt.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Formatting.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int sideMargin = 24;
constexpr int rowGap = 10;
constexpr int toolHeight = 24;
constexpr int nestIndent = 22;
constexpr int cardPadding = 12;
constexpr qsizetype maxShownLines = 14;
constexpr qsizetype maxShownLength = 2000;

/// Lays out a row that is not Markdown, downwards from the top of the given area.
class CardLayout
{
    Q_DECLARE_TR_FUNCTIONS(Chat)

public:
    CardLayout(RowLayout &layout, const QRect &area)
        : m_layout(layout)
        , m_area(area)
        , m_y(area.top())
    {
    }

    int add(const PromptRow &row)
    {
        const QString start = abridged(row.text.section(u'\n', 0, maxShownLines - 1), maxShownLength);
        m_y += 10;
        const QRectF pencil(m_area.right() - cardPadding - 17, m_y - 2, toolHeight, toolHeight);
        addText(cardPadding, row.open ? row.text : start, {}, cardPadding + toolHeight);
        if (start != row.text)
            addLine(cardPadding, {{row.open ? tr("Show less") : tr("Show all"), uiFont(12), &Theme::accent}},
                    {}, ToggleRow());
        for (const QString &name : row.attachments)
            addLine(cardPadding,
                    {TextSpan::of({u"paperclip"_s, &Theme::faint}), {name, uiFont(12), &Theme::muted, 6}}, {},
                    std::nullopt);
        if (!row.messageId.isEmpty()) {
            m_layout.addSpans(pencil.adjusted(5, 0, 0, 0), {TextSpan::of({u"pencil"_s, &Theme::faint})});
            m_layout.addAction(pencil, EditMessage{row.messageId});
        }
        return closeCard(10, &Theme::raised, nullptr);
    }

    int add(const ThinkingRow &row)
    {
        // A reopened session has no record of how long the thinking took.
        const qint64 seconds =
            std::chrono::ceil<std::chrono::seconds>(row.duration.value_or(Milliseconds())).count();
        const TextSpan title = TextSpan::hint(!row.duration     ? tr("Thinking…")
                                                  : seconds > 0 ? tr("Thought for %1 s").arg(seconds)
                                                                : tr("Thought"));
        if (isBlank(row.text)) {
            addLine(nestIndent, {title}, {}, std::nullopt);
            return m_y;
        }
        addLine(0, {chevron(row.open), title}, {}, ToggleRow());
        const int top = m_y;
        // Streaming text is laid out again for each frame, so only the end of a long text is shown.
        const bool showsAll = row.duration || row.text.size() <= maxShownLength;
        if (row.open)
            addText(nestIndent, showsAll ? row.text.trimmed() : u'…' + row.text.right(maxShownLength),
                    {.font = uiFont(12), .token = &Theme::muted});
        return addGuide(top);
    }

    int add(const ToolsRow &row)
    {
        if (row.calls.size() == 1)
            addCall(row.calls.first(), 0, 0);
        else
            addGroup(row);
        if (!row.summary.isEmpty())
            addLine(nestIndent, {TextSpan::hint(row.summary)}, {}, std::nullopt, 0);
        return m_y;
    }

    int add(const TodoRow &row)
    {
        const qsizetype done = std::ranges::count(row.todos, Todo::Status::Completed, &Todo::status);
        m_y += 6;
        addLine(cardPadding,
                {{tr("To-do"), uiFont(12, QFont::DemiBold)},
                 TextSpan::hint(tr("%1 of %2 done").arg(done).arg(row.todos.size()))},
                {TextSpan::of({row.open ? u"chevron-up"_s : u"chevron-down"_s, &Theme::faint})}, ToggleRow());
        for (const Todo &todo : row.open ? row.todos : QList<Todo>())
            addTodo(todo);
        return closeCard(row.open ? 8 : 6, nullptr, &Theme::border);
    }

    int add(const BoundaryRow &row)
    {
        const TextSpans title{chevron(row.open), TextSpan::hint(row.title)};
        m_layout.addBox(QRectF(m_area).adjusted(zoomed(qRound(widthOf(title))) + 12, zoomed(toolHeight) / 2.0,
                                                0, zoomed(toolHeight) / 2.0),
                        &Theme::border);
        addLine(0, title, {}, ToggleRow());
        const int top = m_y;
        if (row.open)
            addText(nestIndent, row.detail, {.font = uiFont(12), .token = &Theme::muted});
        return addGuide(top);
    }

    int add(const NoticeRow &row)
    {
        using enum NoticeRow::Kind;
        if (row.kind == Information) {
            addText(0, row.text, {.font = uiFont(12), .token = &Theme::faint});
            return m_y;
        }
        if (row.kind == Rewound) {
            addLine(0,
                    {TextSpan::of({u"rewind"_s, &Theme::faint}),
                     TextSpan::hint(row.text),
                     {tr("Undo…"), uiFont(12), &Theme::accent}},
                    {}, RewindTo{row.pointId});
            return m_y;
        }
        m_y += 8;
        if (row.kind == Table) {
            addText(cardPadding, row.text, {.font = codeFont(), .token = &Theme::muted});
            return closeCard(8, &Theme::panel, &Theme::border);
        }
        const bool isWarning = row.kind == Warning || row.kind == CapReached;
        addIcon({u"alert"_s, isWarning ? &Theme::amber : &Theme::red});
        addText(cardPadding + nestIndent, row.text, {});
        if (row.kind == KeyError)
            addLine(cardPadding + nestIndent,
                    {{tr("Open the provider's settings"), uiFont(), &Theme::accent}}, {}, ChangeKey());
        if (row.kind == CapReached)
            addLine(cardPadding + nestIndent,
                    {{tr("Allow as much again, and go on"), uiFont(), &Theme::accent}}, {}, RaiseCap());
        return closeCard(8, isWarning ? &Theme::raised : &Theme::delBg, nullptr);
    }

private:
    static TextSpan chevron(bool open)
    {
        return TextSpan::of({open ? u"chevron-down"_s : u"chevron-right"_s, &Theme::faint});
    }

    static QString groupTitle(const ToolsRow &row)
    {
        const int reads = std::ranges::count(
            row.calls, ToolKind::Read, [](const ToolsRow::Call &call) { return call.status.call.kind; });
        const int searches = row.calls.size() - reads;
        const QString searched = tr("Searched %n time(s)", nullptr, searches);
        if (searches == 0)
            return tr("Read %n file(s)", nullptr, reads);
        return reads == 0 ? searched : tr("%1, read %n file(s)", nullptr, reads).arg(searched);
    }

    static TextSpans groupTime(const ToolsRow &row)
    {
        Milliseconds began = Milliseconds::max();
        Milliseconds ended{};
        for (const ToolsRow::Call &call : row.calls) {
            if (!call.status.began || !call.status.ended)
                return {};
            began = std::min(began, *call.status.began);
            ended = std::max(ended, *call.status.ended);
        }
        return {TextSpan::hint(durationText(ended - began)), {.minWidth = 14}};
    }

    void addGroup(const ToolsRow &row)
    {
        addLine(0, {chevron(row.open), {groupTitle(row), uiFont(12, QFont::Medium), &Theme::muted}},
                groupTime(row), ToggleRow(), 0);
        const int top = m_y;
        for (int part = 0; row.open && part < row.calls.size(); ++part)
            addCall(row.calls[part], part, nestIndent);
        addGuide(top);
    }

    void addCall(const ToolsRow::Call &call, int part, int indent)
    {
        const ToolStatus &status = call.status;
        TextSpans left{TextSpan::of(status.kindIcon()),
                       {.text = status.verb(),
                        .font = uiFont(12),
                        .token = &Theme::muted,
                        .minWidth = indent > 0 ? 42 : 0},
                       {.text = status.call.subject,
                        .font = codeFont(),
                        .elision = status.isAboutAFile() ? Qt::ElideLeft : Qt::ElideRight}};
        if (status.report.lines)
            left += countSpans(*status.report.lines);
        if (status.stage == ToolStatus::Stage::Finished)
            left.append(TextSpan::hint(status.stateText()));
        else if (!status.report.summary.isEmpty())
            left.append({status.stateText(), uiFont(12), &Theme::amber});
        TextSpans right{TextSpan::of(status.stateIcon())};
        if (status.began && status.ended)
            right.prepend(TextSpan::hint(durationText(*status.ended - *status.began)));
        addLine(indent, left, right, ToggleRow{part}, 0);

        const bool showsLive = status.stage == ToolStatus::Stage::Running && !status.output.isEmpty();
        if (const OutputExcerpt excerpt = call.open || showsLive ? OutputExcerpt::of(call) : OutputExcerpt();
            !excerpt.text.isEmpty()) {
            const int top = m_y + 2;
            m_y += 8;
            addText(indent + nestIndent + 10, withInvisiblesShown(excerpt.text),
                    {.font = codeFont(), .token = &Theme::muted});
            if ((excerpt.isPartial || !status.report.outputId.isEmpty()) && !showsLive)
                addLine(indent + nestIndent + 10,
                        {{tr("Show all of the output"), uiFont(12), &Theme::accent}}, {},
                        status.outputSource());
            m_y += 10;
            m_layout.addBox(QRectF(m_area.left() + indent + nestIndent, top,
                                   m_area.width() - indent - nestIndent, m_y - 4 - top),
                            &Theme::panel, &Theme::border, 6);
        }
    }

    void addTodo(const Todo &todo)
    {
        const bool current = todo.status == Todo::Status::InProgress;
        addIcon(current                                    ? Icon{u"spinner"_s, &Theme::accent}
                    : todo.status == Todo::Status::Pending ? Icon{u"circle"_s, &Theme::faint}
                                                           : Icon{u"check-circle"_s, &Theme::green});
        addText(cardPadding + nestIndent, todo.content,
                {.font = uiFont(13, current ? QFont::Medium : QFont::Normal),
                 .token = current ? &Theme::text : &Theme::muted});
        m_y += 2;
    }

    void addIcon(const Icon &icon)
    {
        m_layout.addSpans(QRectF(m_area.left() + cardPadding, m_y, icon.size, textLineHeight()),
                          {TextSpan::of(icon)});
    }

    void addText(int indent, const QString &text, const RowLayout::TextOptions &options,
                 int rightIndent = cardPadding)
    {
        m_y += m_layout.addText(QPointF(m_area.left() + indent, m_y), m_area.width() - indent - rightIndent,
                                {text}, options);
    }

    void addLine(int indent, const TextSpans &left, const TextSpans &right,
                 const std::optional<RowAction> &action, int rightIndent = cardPadding)
    {
        const QRectF rect(m_area.left() + indent, m_y, m_area.width() - indent - rightIndent,
                          zoomed(toolHeight));
        m_layout.addSpans(rect, left, right);
        if (action)
            m_layout.addAction(rect, *action);
        m_y += zoomed(toolHeight);
    }

    /// Adds the vertical line beside expanded content, from `top` down. Returns the current bottom.
    int addGuide(int top)
    {
        m_layout.addBox(QRectF(m_area.left() + 7, top, 1, m_y - top), &Theme::border);
        return m_y;
    }

    int closeCard(int padding, ColourRole fill, ColourRole border)
    {
        m_y += padding;
        m_layout.addBox(QRectF(m_area.left(), m_area.top(), m_area.width(), m_y - m_area.top()), fill, border,
                        6);
        return m_y;
    }

    RowLayout &m_layout;
    QRect m_area;
    int m_y;
};

bool isCompact(const ChatRow &row)
{
    return std::holds_alternative<ToolsRow>(row) || std::holds_alternative<ThinkingRow>(row);
}

int gapAbove(const ChatRow &row, const ChatRow *previous)
{
    if (!previous || std::holds_alternative<PromptRow>(row))
        return 16;
    if (const auto *code = std::get_if<CodeRow>(&row); code && code->slicesBefore > 0)
        return 0;
    if (const auto *table = std::get_if<TableRow>(&row); table && table->first > 0)
        return 0;
    if (const auto *prose = std::get_if<ProseRow>(&row); prose && prose->joint != ProseRow::Joint::NewBlock)
        return 0;
    if (const auto *prose = std::get_if<ProseRow>(&row); prose && prose->block.tight)
        return 2;
    return isCompact(row) && isCompact(*previous) ? 0 : rowGap;
}

int contentWidth(int width)
{
    return std::clamp(width - 2 * sideMargin, 120, maxChatWidth);
}

} // namespace

RowLayout layOutRow(const ChatRow &row, const ChatRow *previous, int width,
                    const highlighting::Colours &colours)
{
    RowLayout layout;
    const QRect area(std::max(sideMargin, (width - contentWidth(width)) / 2), gapAbove(row, previous),
                     contentWidth(width), 1);
    layout.setHeight(
        std::visit(Overloaded{[&](const ProseRow &prose) { return layOutProse(layout, area, prose.block); },
                              [&](const TableRow &table) { return layOutTable(layout, area, table); },
                              [&](const CodeRow &code) { return layOutCode(layout, area, code, colours); },
                              [&](const auto &card) { return CardLayout(layout, area).add(card); }},
                   row));
    return layout;
}

int estimateHeight(const ChatRow &row, int width)
{
    constexpr int averageCharacterWidth = 7;
    const auto wrapped = [width](qsizetype length) {
        return 1 + length * averageCharacterWidth / contentWidth(width);
    };
    const qsizetype lines = std::visit(
        Overloaded{
            [&](const PromptRow &prompt) {
                return 1 + wrapped(std::min(prompt.text.size(), maxShownLength));
            },
            [&](const ProseRow &prose) { return wrapped(prose.block.content.text.size()); },
            [](const TableRow &table) { return qsizetype(table.end() - table.first) * 7 / 5; },
            [&](const CodeRow &code) { return code.lines.size() + wrapped(code.lines.first().size()); },
            [](const ToolsRow &tools) { return tools.calls.size(); },
            [](const auto &) { return qsizetype(1); }},
        row);
    return rowGap + lines * textLineHeight();
}

} // namespace systole
