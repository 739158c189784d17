#include "core/shell/Nesting.h"

using namespace Qt::StringLiterals;

namespace systole {

Result<void> checkNesting(QStringView line)
{
    // With the usual stack, bash crashes between 1,500 and 2,000 substitutions.
    constexpr int maxDepth = 1000;
    int depth = 0;
    for (const QChar character : line) {
        if (character == u'(' || character == u'{')
            ++depth;
        else if ((character == u')' || character == u'}') && depth > 0)
            --depth;
        if (depth > maxDepth)
            return fail(
                ErrorKind::TooLarge,
                u"Not run: the command nests parentheses or braces more than %1 deep. Simplify it or, "
                "if they are data, put them in a file with Write."_s.arg(maxDepth));
    }
    return {};
}

} // namespace systole
