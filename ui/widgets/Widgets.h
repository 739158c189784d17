#pragma once

#include "ui/widgets/TextSpan.h"

#include <QLabel>

class QPlainTextEdit;

namespace systole {

/// Shows one line of TextSpans, elided to fit.
class SpanLabel : public QWidget
{
    Q_OBJECT

public:
    explicit SpanLabel(const TextSpans &left = {}, const TextSpans &right = {}, QWidget *parent = nullptr);

    void setSpans(const TextSpans &left, const TextSpans &right = {});
    QString text() const { return textOf(m_left + m_right); }

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return {0, lineHeight}; }

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    TextSpans m_left;
    TextSpans m_right;
};

/// Shows word-wrapped plain text, which is never interpreted as markup.
class TextLabel : public QLabel
{
    Q_OBJECT

public:
    explicit TextLabel(const QString &text, const QFont &font = uiFont(), ColourRole token = &Theme::muted,
                       QWidget *parent = nullptr);

    void setToken(ColourRole token);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    ColourRole m_token;
};

/// Paints a flat background: a box with a border all round, or a bar with lines on some edges.
class Surface : public QWidget
{
    Q_OBJECT

public:
    explicit Surface(ColourRole fill, Qt::Edges lines = {}, QWidget *parent = nullptr);
    Surface(ColourRole fill, ColourRole border, int radius, QWidget *parent = nullptr);

    void setBox(ColourRole fill, ColourRole border, int radius);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    ColourRole m_fill;
    ColourRole m_border = nullptr;
    int m_radius = 0;
    Qt::Edges m_lines;
};

/// Returns a bordered panel that contains `content`.
Surface *boxed(QWidget *content, const QMargins &margins);

/// Returns a read-only, selectable text view in the code font, for a log or a tool's output. `name` is its
/// object name.
QPlainTextEdit *makeOutputView(const QString &name);

} // namespace systole
