#pragma once

#include "ui/chat/Markdown.h"
#include "ui/widgets/TextSpan.h"

#include <QTextLayout>

#include <memory>
#include <variant>
#include <vector>

namespace systole {

struct ToggleRow {
    std::optional<int> part;
};
struct CopyText {
    QString text;
};
struct OpenLink {
    QUrl url;
};
struct ChangeKey {
};
struct RaiseCap {
};
struct RewindTo {
    QString pointId;
};

struct EditMessage {
    QString messageId;
};

/// What a click on part of a row does.
using RowAction =
    std::variant<ToggleRow, CopyText, OpenLink, FilePlace, ChangeKey, RaiseCap, RewindTo, EditMessage>;

/// A row made ready to paint at one width: boxes, lines of Runs, text that can be selected, and places to
/// click.
class RowLayout
{
public:
    struct TextOptions {
        QFont font = uiFont();
        Token token = &Theme::text;
        int lineHeight = systole::lineHeight;
        Qt::Alignment alignment = Qt::AlignLeft;
        QList<QTextLayout::FormatRange> formats;
    };

    struct Control {
        QRectF rect;
        RowAction action;
    };

    /// Boxes are painted in the order added, under all else.
    void addBox(const QRectF &rect, Token fill, Token border = nullptr, qreal radius = 0);
    void addSpans(const QRectF &rect, const TextSpans &left, const TextSpans &right = {});
    void addAction(const QRectF &rect, const RowAction &action);

    /// Wraps the text to `width`, and returns its height.
    int addText(QPointF topLeft, qreal width, const StyledText &text, const TextOptions &options);

    /// How wide addText() would make it without wrapping.
    static qreal naturalWidth(const StyledText &text, const QFont &font);

    int height() const { return m_height; }
    void setHeight(int height) { m_height = height; }

    /// All that addText() was given, a line feed between the pieces. Selections count in this.
    const QString &text() const { return m_text; }
    int offsetAt(QPointF point) const;
    /// The top of the line that holds that offset.
    qreal topOf(int offset) const;
    bool hasTextAt(QPointF point) const;

    std::optional<RowAction> actionAt(QPointF point) const;
    const QList<Control> &controls() const { return m_controls; }

    /// Each place that holds `phrase` is marked.
    void paint(QPainter &painter, int selectionStart, int selectionEnd, const QString &phrase) const;

private:
    struct Box {
        QRectF rect;
        Token fill;
        Token border;
        qreal radius;
    };
    struct Line {
        QRectF rect;
        TextSpans left;
        TextSpans right;
    };
    struct Paragraph {
        std::unique_ptr<QTextLayout> layout;
        QRectF rect;
        Token token;
        int offset;
    };

    void decorateSpans(const Paragraph &paragraph, const StyledText &text);

    QList<Box> m_boxes;
    QList<Box> m_chips;
    QList<Line> m_lines;
    std::vector<Paragraph> m_paragraphs;
    QList<Control> m_controls;
    QString m_text;
    int m_height = 0;
};

} // namespace systole
