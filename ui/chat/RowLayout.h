#pragma once

#include "ui/chat/Markdown.h"
#include "ui/chat/OutputSource.h"
#include "ui/widgets/TextSpan.h"

#include <QTextLayout>

#include <memory>
#include <variant>
#include <vector>

namespace systole {

/// Expands or collapses the row or, if `part` is set, the tool call with that index in the row.
struct ToggleRow {
    std::optional<int> part;
};
struct CopyText {
    QString text;
};
struct OpenLink {
    QUrl url;
};
/// Opens the provider's settings, where the user can change the API key.
struct ChangeKey {
};
/// Raises the session's spending cap.
struct RaiseCap {
};
struct RewindTo {
    QString pointId;
};

struct EditMessage {
    QString messageId;
};

/// The action that a click on part of a row performs.
using RowAction = std::variant<ToggleRow, CopyText, OpenLink, FilePlace, ChangeKey, RaiseCap, RewindTo,
                               EditMessage, OutputSource>;

/// A chat row laid out for one width and ready to paint. It consists of boxes, lines of TextSpans, selectable
/// text and clickable areas.
class RowLayout
{
public:
    struct TextOptions {
        QFont font = uiFont();
        ColourRole token = &Theme::text;
        int lineHeight = systole::lineHeight;
        Qt::Alignment alignment = Qt::AlignLeft;
        QList<QTextLayout::FormatRange> formats;
    };

    /// A clickable area of the row.
    struct Control {
        QRectF rect;
        RowAction action;
    };

    /// Adds a box. Boxes are painted in the order in which they were added, below everything else.
    void addBox(const QRectF &rect, ColourRole fill, ColourRole border = nullptr, qreal radius = 0);
    /// Adds one line that cannot be selected. See paintSpans() for `left` and `right`.
    void addSpans(const QRectF &rect, const TextSpans &left, const TextSpans &right = {});
    void addAction(const QRectF &rect, const RowAction &action);

    /// Adds selectable text wrapped to `width`, and returns the text's height.
    int addText(QPointF topLeft, qreal width, const StyledText &text, const TextOptions &options);

    /// Returns the width that addText() would need to show `text` without wrapping.
    static qreal naturalWidth(const StyledText &text, const QFont &font);

    int height() const { return m_height; }
    void setHeight(int height) { m_height = height; }

    /// Returns all the texts passed to addText(), joined by line feeds. Selection offsets index this string.
    const QString &text() const { return m_text; }
    int offsetAt(QPointF point) const;
    /// Returns the y coordinate of the top of the line that contains `offset`.
    qreal topOf(int offset) const;
    bool hasTextAt(QPointF point) const;

    std::optional<RowAction> actionAt(QPointF point) const;
    const QList<Control> &controls() const { return m_controls; }

    /// Paints the row with its selection, and highlights the occurrences of `phrase`.
    void paint(QPainter &painter, int selectionStart, int selectionEnd, const QString &phrase) const;

private:
    struct Box {
        QRectF rect;
        ColourRole fill;
        ColourRole border;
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
        ColourRole token;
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
